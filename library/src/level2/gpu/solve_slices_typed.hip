// The solve for scalar entries and one right-hand side, by slices alone.
#include "level2/gpu/slice.h"

BT_DEVICE bt_slice slice_for(const bt_solve_work &work, int64_t ticket)
{
    const int64_t item = ticket * waves_per_group() + wave_id();
    return item < work.waves ? work.slices.slices[item] : bt_slice{};
}

// For one instance. A slice's loads are a chain of five: ticket, slice, row, entries, values. The
// first three are made while the slice before it waits, in seven registers.
template <typename Protocol, typename T>
BT_DEVICE void solve_prefetching(const bt_solve_work &work)
{
    uint64_t *counter = &work.scratch.header->ticket;
    const T alpha = alpha_of<Protocol, T>(work);
    int64_t ticket = take_ticket(counter);
    const bt_slice first = slice_for(work, ticket);
    slice_head head = {first, own_record(work.layout.slots, first)};
    for (int64_t next = take_ticket(counter); ticket * waves_per_group() < work.waves;) {
        const uint64_t drawn = draw_ticket(counter);
        const bt_slice coming = slice_for(work, next);
        slice_lane<T> held;
        load_slice(held, work, head, 0);
        const bt_slot_row coming_slot = own_record(work.layout.slots, coming);
        finish_slice<Protocol>(held, work, head, 0, results_of<T>(work, 0), alpha);
        head = {coming, coming_slot};
        ticket = next;
        group_barrier();
        next = share_ticket(drawn);
    }
}

template <typename Protocol, typename T, bool PREFETCHES>
BT_KERNEL solve_slices(bt_solve_work work)
{
    if constexpr (PREFETCHES) {
        solve_prefetching<Protocol, T>(work);
    } else {
        BT_FOR_EACH_WAVE (item, &work.scratch.header->ticket, work.waves) {
            int64_t slice = item;
            const int64_t instance = take_digit(slice, work.batch);
            solve_slice<Protocol>(work, slice, instance, results_of<T>(work, instance));
        }
    }
}

bt_kernel BT_TYPED(bt_slice_solve_kernel)(bt_handoff handoff, bool prefetches)
{
    return prefetches ? BT_KERNEL_FOR(handoff, solve_slices, BT_VALUE, true)
                      : BT_KERNEL_FOR(handoff, solve_slices, BT_VALUE, false);
}
