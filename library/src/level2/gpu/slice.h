// One wave solves a slice. It loads all that it needs, and only then polls, so after the wait come
// four multiply-adds, a short reduction and one store.
#pragma once

#include "level2/gpu/solve_row.h"

// The entries that one lane holds at once.
template <typename T>
struct lane_entries {
    T coefficient[BT_ENTRIES_PER_LANE];
    inbox<T, BT_ENTRIES_PER_LANE, 1> solved;
};

template <typename T>
BT_DEVICE void fetch(lane_entries<T> &held, const bt_solve_work &work, int64_t instance,
                     const bt_slot &slot, uint32_t first, int lanes)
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
        held.coefficient[i] =
            present ? matrix_value<T>(work, instance, position_in(work, entries[i])) : T{};
        expect(held.solved, i, present, result, result);
    }
}

template <typename Protocol, typename T>
BT_DEVICE void solve_slice(const bt_solve_work &work, int64_t index, int64_t instance)
{
    const bt_slice slice = work.slices[index];
    const int lanes = 1 << slice.lanes_log2;
    const int member = lane_id() >> slice.lanes_log2;
    const int seat = lane_id() & (lanes - 1);
    const bool has_row = member < slice.rows;
    const bool writes = has_row && seat == 0;
    const bt_slot slot = has_row ? work.layout.slots[slice.first_slot + member] : bt_slot{};
    const unknown mine = {instance, slot.row, 0};
    const channel<T> results = results_of<T>(work, instance);

    // Every load is issued before the first is used.
    const T alpha = header_scalar<T>(work.scratch, BT_ALPHA);
    const T x = writes ? right_hand_side<T>(work, mine) : T{};
    const uint64_t diagonal =
        writes && !work.unit_diagonal ? work.layout.entries[slot.start] : BT_NO_ENTRY;
    lane_entries<T> held;
    fetch(held, work, instance, slot, seat, lanes);
    const T stored = diagonal != BT_NO_ENTRY
                         ? matrix_value<T>(work, instance, position_in(work, diagonal))
                         : number<T>(1);
    const divisor<T> by = make_divisor(nonzero_diagonal(work, instance, slot.row, stored));
    T sum = writes ? alpha * x : T{};

    for (uint32_t next = seat;;) {
        next += BT_ENTRIES_PER_LANE * lanes;
        const bool more = wave_any(next < (uint32_t)slot.dependencies);
        wait_for<Protocol>(results, held.solved, slot.row);
        BT_UNROLL
        for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
            sum = add_product(sum, -held.coefficient[i], held.solved.value[i][0]);
        }
        if (!more) {
            break;
        }
        fetch(held, work, instance, slot, next, lanes);
    }
    sum = wave_sum(sum, 1, lanes);

    const int64_t result = slice.first_slot + member;
    if (writes) {
        sum = times_inverse(sum, by);
        publish<Protocol>(results, result, sum);
    }
    announce<Protocol>(results, result, writes);
    if (writes) {
        write_own(element<T>(work.y, mine), sum);
    }
}
