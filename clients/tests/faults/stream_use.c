#include "faults/stream_use.h"

#include "faults/wrap.h"
#include "runtime/gpu/launch.h"
#include "runtime/host/stream.h"

#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse-config.h>

static _Thread_local stream_use use;

stream_use take_stream_use(void)
{
    const stream_use taken = use;
    use = (stream_use){0};
    return taken;
}

#ifdef BATON_BACKEND_CPU
WRAP(rocsparse_status, submit, bt_submit,
     (hipStream_t stream, bt_operation *operation, const void *arguments, size_t bytes))
{
    ++use.launches;
    return real_submit(stream, operation, arguments, bytes);
}
#else
WRAP(rocsparse_status, launch, bt_launch,
     (const bt_queue *queue, bt_kernel kernel, int64_t groups, const void *arguments))
{
    use.launches += groups > 0;
    return real_launch(queue, kernel, groups, arguments);
}
#endif

WRAP(rocsparse_status, fill, bt_fill_bytes,
     (const bt_queue *queue, void *device, int byte, size_t bytes))
{
    ++use.copies_and_fills;
    return real_fill(queue, device, byte, bytes);
}

WRAP(rocsparse_status, copy, bt_copy_on_device,
     (const bt_queue *queue, void *to, const void *from, size_t bytes))
{
    ++use.copies_and_fills;
    return real_copy(queue, to, from, bytes);
}

WRAP(rocsparse_status, fetch, bt_copy_to_host,
     (const bt_queue *queue, void *host, const void *device, size_t bytes))
{
    ++use.stream_waits;
    return real_fetch(queue, host, device, bytes);
}

WRAP(rocsparse_status, upload, bt_copy_to_device,
     (const bt_queue *queue, void *device, const void *host, size_t bytes))
{
    ++use.stream_waits;
    return real_upload(queue, device, host, bytes);
}

WRAP(rocsparse_status, wait_for_stream, bt_synchronize, (const bt_queue *queue))
{
    ++use.stream_waits;
    return real_wait_for_stream(queue);
}

WRAP(hipError_t, wait_for_device, hipDeviceSynchronize, (void))
{
    ++use.device_waits;
    return real_wait_for_device();
}
