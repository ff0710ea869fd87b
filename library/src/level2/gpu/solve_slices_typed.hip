// The solve for scalar entries and one right-hand side, by slices alone.
#include "level2/gpu/slice.h"

template <typename Protocol, typename T>
BT_KERNEL solve_slices(bt_solve_work work)
{
    BT_FOR_EACH_WAVE (item, &work.scratch.header->ticket, work.items) {
        int64_t slice = item;
        const int64_t instance = take_digit(slice, work.batch);
        solve_slice<Protocol>(work, slice, instance, results_of<T>(work, instance));
    }
}

BT_DEVICE bt_slice slice_for(const bt_solve_work &work, int64_t ticket)
{
    const int64_t item = ticket * waves_per_group() + wave_id();
    return item < work.items ? work.slices[item] : bt_slice{};
}

// For one instance. A slice's loads are a chain of five; the first three are made while the slice
// before it waits, in seven registers.
template <typename Protocol, typename T>
BT_KERNEL solve_slices_ahead(bt_solve_work work)
{
    uint64_t *counter = &work.scratch.header->ticket;
    const T alpha = alpha_of<Protocol, T>(work);
    int64_t ticket = take_ticket(counter);
    const bt_slice first = slice_for(work, ticket);
    slice_head head = {first, slot_of(work.layout.slots, first)};
    for (int64_t next = take_ticket(counter); ticket * waves_per_group() < work.items;) {
        const uint64_t drawn = draw_ticket(counter);
        const bt_slice coming = slice_for(work, next);
        slice_lane<T> held;
        load_slice(held, work, head, 0);
        const bt_slot coming_slot = slot_of(work.layout.slots, coming);
        finish_slice<Protocol>(held, work, head, 0, results_of<T>(work, 0), alpha);
        head = {coming, coming_slot};
        ticket = next;
        group_barrier();
        next = share_ticket(drawn);
    }
}

bt_kernel BT_TYPED(bt_slice_solve_kernel)(bt_handoff handoff, bool ahead)
{
    return ahead ? BT_KERNEL_FOR(handoff, solve_slices_ahead, BT_VALUE)
                 : BT_KERNEL_FOR(handoff, solve_slices, BT_VALUE);
}
