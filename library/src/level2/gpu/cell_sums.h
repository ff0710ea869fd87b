// A cell whose nodes are sums of up to four products for each lane, held in registers. It waits
// once for all that comes from other tasks, and steps through its levels with the unknowns in
// shared memory.
//
// A client's items have `sources` and a `duty`. Its `Work` has `cells` and `one_cell`, and a
// function row_to_blame. With DIVIDES, each sum is then multiplied by an inverse.
#pragma once

#include "level2/gpu/layout.h"
#include "schedule/gpu/cell_steps.h"

// A wave that steps alone pays for every instruction and branch, so it picks the shortest of
// several loops that serves all its rows. The first takes two entries from each lane. The others
// take four, and then add up a row's lanes with a fixed number of shuffles, each of which doubles
// the lanes summed. The last has shuffles for a whole wave, and also scales subnormal diagonals.
enum { TWO_ENTRIES = -1, ALL_DOUBLINGS = 6 };

constexpr int32_t NO_RESULT = -1; // the lane does not lead its row

template <typename T>
constexpr int CELL_ROUNDS = BT_CELL_ROUNDS(SIDE_OF<T>);

template <typename T>
struct held_item {
    entry_of<T> coefficient[BT_ENTRIES_PER_LANE];
    uint32_t source[BT_ENTRIES_PER_LANE]; // shared addresses
    T value;                              // of the unknown, which starts as its right-hand side
    union { // one replaces the other, since there are no registers for both
        entry_of<T> diagonal;
        entry_of<T> inverse;
    };
    int32_t result; // where it is published, as `locate` gives it
};

template <typename T>
struct held_cell {
    held_item<T> items[CELL_ROUNDS<T>];
    wave_plan<CELL_ROUNDS<T>> plan;
    int doublings;     // the wave's loop
    uint32_t unknowns; // the shared address of source 0
    uint32_t scaled;   // by round, a bit for each row whose diagonal is subnormal
};

// Makes the wave's loop long enough for one more round's items. Every lane calls it.
template <typename T, typename Item>
BT_DEVICE void widen_loop(held_cell<T> &cell, const Item &item)
{
    const int doublings = (int)wave_uniform(item.duty.most_lanes_log2);
    if (doublings > 0 || wave_any(item.sources[2] != 0)) {
        cell.doublings = larger(cell.doublings, doublings);
    }
}

template <typename T, typename Item>
BT_DEVICE void decode_items(held_cell<T> &cell, const Item (&items)[CELL_ROUNDS<T>],
                            const bt_task &task)
{
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        BT_UNROLL
        for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
            cell.items[round].source[i] =
                computed_now(address_of<T>(cell.unknowns, items[round].sources[i]));
        }
    }
    plan_rounds(cell.plan, items, task);
}

template <typename T>
BT_DEVICE T subtract_entries(const held_item<T> &held, bool only_two)
{
    static_assert(BT_ENTRIES_PER_LANE == 4, "summed as two chains of two");
    T x[BT_ENTRIES_PER_LANE];
    BT_UNROLL
    for (int i = 0; i < (only_two ? 2 : BT_ENTRIES_PER_LANE); i++) {
        load_shared_at(held.source[i], x[i]);
    }
    const entry_of<T> *c = held.coefficient;
    const T first = add_product(held.value, -c[0], x[0]);
    if (only_two) {
        return add_product(first, -c[1], x[1]);
    }
    return add_product(first, -c[2], x[2]) + add_product(-c[1] * x[1], -c[3], x[3]);
}

// The lane whose sum this one adds in one doubling, and the share of it. A row that has run out of
// lanes should add nothing, but a select costs an instruction. So it adds 2^-60 of its own sum,
// which rounding drops; a share of 0 would turn an infinity into a NaN.
template <typename T>
struct partner {
    int lane;
    real_of<T> share;
};

template <typename T>
BT_DEVICE partner<T> partner_in(int log2, int lanes_log2)
{
    const int span = (1 << lanes_log2) - 1;
    return {computed_now(lane_id() ^ (span & 1 << log2)),
            computed_now(log2 < lanes_log2 ? 1 : (real_of<T>)0x1p-60)};
}

// Lanes whose turn it is not compute on what is there, and drop it.
template <bool DIVIDES, int DOUBLINGS, typename T>
BT_DEVICE void take_turns(held_cell<T> &cell, int round)
{
    held_item<T> &held = cell.items[round];
    const round_plan &plan = cell.plan.rounds[round];
    const uint32_t own = computed_now(address_of<T>(cell.unknowns, 1 + item_index(round)));
    const uint32_t scaled =
        DIVIDES && DOUBLINGS == ALL_DOUBLINGS ? cell.scaled >> round * SIDE_OF<T> : 0;
    constexpr bool SCALES = DIVIDES && DOUBLINGS == ALL_DOUBLINGS && SIDE_OF<T> == 1;
    const real_of<T> factor = SCALES ? computed_now(scale_factor<T>(scaled & 1)) : 1;
    partner<T> partners[DOUBLINGS > 0 ? DOUBLINGS : 1];
    BT_UNROLL
    for (int log2 = 0; log2 < DOUBLINGS && 1 << log2 < wave_size(); log2++) {
        if (!is_near(1 << log2)) {
            partners[log2] = partner_in<T>(log2, plan.lanes_log2);
        }
    }
    wave_mask turn = 1;
    pass_barriers(plan.waits);
    BT_KEEP_LOOP
    do {
        T sum = subtract_entries(held, DOUBLINGS == TWO_ENTRIES);
        BT_UNROLL
        for (int log2 = 0; log2 < DOUBLINGS && 1 << log2 < wave_size(); log2++) {
            if (is_near(1 << log2)) { // there a lane cannot choose its partner
                sum = choose(log2 < plan.lanes_log2, sum + wave_read_across(sum, 1 << log2), sum);
            } else {
                sum = sum + scale(wave_read(sum, partners[log2].lane), partners[log2].share);
            }
        }
        // Keeps the compiler from moving the sum into the branch below, where it would be serial.
        sum = computed_now(choose(SCALES, scale(sum, factor), sum));
        if (turn == plan.own_turn) {
            if constexpr (SIDE_OF<T> > 1) {
                sum = times_inverse(sum, {held.inverse, scaled});
            } else if constexpr (DIVIDES) {
                sum = sum * held.inverse;
            }
            held.value = sum;
            store_shared_at(own, held.value);
        }
    } while (end_turn(plan, turn));
}

// The wave waits only after it has chosen its loop. Results leave round by round, so that the last
// do not queue behind all the others.
template <typename Protocol, bool DIVIDES, int DOUBLINGS, typename T, typename Work>
BT_DEVICE void take_rounds(held_cell<T> &cell, const channel<T> &results, const Work &work,
                           const bt_task &task)
{
    const bool one_cell = work.one_cell;
    const Work &fresh = arguments_afresh(work);
    import_unknowns<Protocol>(cell.unknowns, results, fresh.cells, task, BT_ENTRIES_PER_LANE,
                              row_to_blame(fresh, task));
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        if (cell.plan.rounds[round].turns == 0) {
            break;
        }
        take_turns<DIVIDES, DOUBLINGS>(cell, round);
        if (!one_cell && cell.items[round].result != NO_RESULT) {
            publish<Protocol>(results, cell.items[round].result, cell.items[round].value);
        }
    }
    pass_barriers(cell.plan.last_waits);
}

template <typename Protocol, bool DIVIDES, typename T, typename Work>
BT_DEVICE void step_through(held_cell<T> &cell, const channel<T> &results, const Work &work,
                            const bt_task &task)
{
    switch (cell.doublings) {
    case TWO_ENTRIES:
        return take_rounds<Protocol, DIVIDES, TWO_ENTRIES>(cell, results, work, task);
    case 0:
        return take_rounds<Protocol, DIVIDES, 0>(cell, results, work, task);
    case 1:
        return take_rounds<Protocol, DIVIDES, 1>(cell, results, work, task);
    case 2:
        return take_rounds<Protocol, DIVIDES, 2>(cell, results, work, task);
    case 3:
        return take_rounds<Protocol, DIVIDES, 3>(cell, results, work, task);
    case 4:
        return take_rounds<Protocol, DIVIDES, 4>(cell, results, work, task);
    default:
        return take_rounds<Protocol, DIVIDES, ALL_DOUBLINGS>(cell, results, work, task);
    }
}
