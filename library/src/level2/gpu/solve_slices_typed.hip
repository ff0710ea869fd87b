// The solve for scalar entries and one right-hand side, by slices alone.
#include "level2/gpu/slice.h"

template <typename Protocol, typename T>
BT_KERNEL solve_slices(bt_solve_work work)
{
    BT_FOR_EACH_WAVE (item, &work.scratch.header->ticket, work.items) {
        int64_t slice = item;
        const int64_t instance = take_digit(slice, work.batch);
        solve_slice<Protocol, T>(work, slice, instance);
    }
}

bt_kernel BT_TYPED(bt_slice_solve_kernel)(bt_handoff handoff)
{
    return BT_KERNEL_FOR(handoff, solve_slices, BT_VALUE);
}
