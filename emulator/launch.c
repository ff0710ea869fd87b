// A launch is an operation on a host stream, so that graphs can record it.
#include "machine.h"
#include "runtime/host/stream.h"

#include <string.h>

enum { MOST_ARGUMENT_BYTES = 4096 }; // as on GPUs

typedef struct {
    bt_emu_grid grid;
    _Alignas(max_align_t) char arguments[MOST_ARGUMENT_BYTES];
} launch_record;

// A recorded launch ends with its arguments, short of the struct's full size.
static void run_launch(const void *record)
{
    bt_emu_run(record, (const char *)record + offsetof(launch_record, arguments));
}

rocsparse_status bt_launch(const bt_queue *queue, bt_kernel kernel, int64_t groups,
                           const void *arguments)
{
    if (kernel.entry == NULL) {
        return bt_fail(rocsparse_status_not_implemented, "this build lacks %s for that type",
                       kernel.name);
    }
    if (groups == 0) {
        return rocsparse_status_success;
    }
    if (groups < 0 || groups > queue->device.most_groups ||
        kernel.argument_bytes > MOST_ARGUMENT_BYTES) {
        return bt_fail(rocsparse_status_internal_error,
                       "a GPU cannot launch %s with %lld workgroups and %zu bytes of arguments",
                       kernel.name, (long long)groups, kernel.argument_bytes);
    }
    launch_record record;
    record.grid = (bt_emu_grid){kernel, groups, queue->device.wave_size};
    memcpy(record.arguments, arguments, kernel.argument_bytes);
    return bt_submit(queue->stream, run_launch, &record,
                     offsetof(launch_record, arguments) + kernel.argument_bytes);
}
