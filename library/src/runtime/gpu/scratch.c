#include "runtime/gpu/scratch.h"

#include "runtime/arena.h"

size_t bt_scratch_bytes(bt_scratch_sizes sizes)
{
    return BT_ALIGNMENT + bt_aligned(sizeof(bt_scratch_header)) + bt_aligned(sizes.result_bytes) +
           bt_aligned(sizes.flag_bytes);
}

rocsparse_status bt_scratch_reset(const bt_queue *queue, void *buffer, bt_scratch_sizes sizes,
                                  bt_handoff handoff, const bt_call_start *start,
                                  bt_scratch *scratch)
{
    char *header = (char *)buffer + (bt_aligned((uintptr_t)buffer) - (uintptr_t)buffer);
    char *results = header + bt_aligned(sizeof(bt_scratch_header));
    char *flags = results + bt_aligned(sizes.result_bytes);
    *scratch = (bt_scratch){(bt_scratch_header *)header, results, (uint8_t *)flags};

    const bool by_value = handoff == BT_HANDOFF_VALUE;
    const size_t bytes = by_value ? sizes.result_bytes : sizes.flag_bytes;
    const bt_reset_work work = {
        .start = *start,
        .header = scratch->header,
        .waited_on = (uint64_t *)(by_value ? results : flags),
        .words = bt_divide_up((int64_t)bytes, sizeof(uint64_t)),
    };
    return bt_launch_over(queue, bt_reset_scratch_kernel(), work.words / 4 + 1, &work);
}
