// One wave solves a slice. It loads all that it needs, and only then polls, so after the wait come
// four multiply-adds, a short reduction and one store.
#pragma once

#include "level2/gpu/solve_row.h"
#include "schedule/gpu/slice_lanes.h"

// The entries that one lane holds at once.
template <typename T>
struct lane_entries {
    entry_of<T> coefficient[BT_ENTRIES_PER_LANE];
    inbox<T, BT_ENTRIES_PER_LANE, 1> solved;
};

template <typename T>
BT_DEVICE void fetch(lane_entries<T> &held, const bt_solve_work &work, int64_t instance,
                     const bt_slot_row &slot, uint32_t first, int lanes)
{
    uint64_t entries[BT_ENTRIES_PER_LANE];
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        const uint32_t index = first + i * lanes;
        entries[i] = index < (uint32_t)slot.dependencies
                         ? work.layout.entries[slot.start + 1 + index]
                         : BT_NO_ENTRY;
    }
    open_inbox(held.solved);
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        const bool present = entries[i] != BT_NO_ENTRY;
        const int64_t result = slot_in(work, entries[i]);
        held.coefficient[i] = present
                                  ? matrix_entry<T>(work, instance, position_in(work, entries[i]))
                                  : entry_of<T>{};
        expect(held.solved, i, present, result, result);
    }
}

// What leads to a lane's entries.
struct slice_head {
    bt_slice slice; // without rows if there is none
    bt_slot_row slot;
};

template <typename T>
struct slice_lane {
    lane_entries<T> entries;
    T right_side;
    entry_of<T> diagonal;
};

// Every load is issued before the first is used.
template <typename T>
BT_DEVICE void load_slice(slice_lane<T> &held, const bt_solve_work &work, const slice_head &head,
                          int64_t instance)
{
    const bool leads = leads_node(head.slice);
    held.right_side = leads ? right_hand_side<T>(work, {instance, head.slot.row, 0}) : T{};
    const uint64_t diagonal =
        leads && reads_diagonal<T>(work) ? work.layout.entries[head.slot.start] : BT_NO_ENTRY;
    fetch(held.entries, work, instance, head.slot, lane_in_node(head.slice),
          1 << head.slice.lanes_log2);
    held.diagonal = diagonal != BT_NO_ENTRY
                        ? matrix_entry<T>(work, instance, position_in(work, diagonal))
                        : identity<T>();
}

template <typename Protocol, typename T>
BT_DEVICE void finish_slice(slice_lane<T> &held, const bt_solve_work &work, const slice_head &head,
                            int64_t instance, const channel<T> &results, scalar_of<T> alpha)
{
    const bt_slot_row &slot = head.slot;
    const int lanes = 1 << head.slice.lanes_log2;
    const bool leads = leads_node(head.slice);
    const int32_t result = computed_now(locate<Protocol>(results, own_slot(head.slice)));
    divisor<entry_of<T>> by =
        make_divisor(nonzero_diagonal(work, instance, slot.row, held.diagonal));
    by.inverse = computed_now(by.inverse);
    T sum = computed_now(choose(leads, alpha * held.right_side, T{}));
    for (uint32_t next = lane_in_node(head.slice);;) {
        next += BT_ENTRIES_PER_LANE * lanes;
        const bool more = wave_any(next < (uint32_t)slot.dependencies);
        wait_for<Protocol>(results, held.entries.solved, slot.row);
        BT_UNROLL
        for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
            sum = add_product(sum, -held.entries.coefficient[i], held.entries.solved.value[i][0]);
        }
        if (!more) {
            break;
        }
        fetch(held.entries, work, instance, slot, next, lanes);
    }
    sum = times_inverse(wave_sum(sum, 1, lanes), by);
    if (leads) {
        publish<Protocol>(results, result, sum);
    }
    announce<Protocol>(results, result, leads);
    if (leads) {
        write_solution(work, {instance, slot.row, 0}, sum);
    }
}

template <typename Protocol, typename T>
BT_DEVICE void solve_slice(const bt_solve_work &work, int64_t index, int64_t instance,
                           const channel<T> &results)
{
    const auto alpha = alpha_of<Protocol, scalar_of<T>>(work);
    const bt_slice slice = work.slices.slices[index];
    const slice_head head = {slice, own_record(work.layout.slots, slice)};
    slice_lane<T> held;
    load_slice(held, work, head, instance);
    finish_slice<Protocol>(held, work, head, instance, results, alpha);
}
