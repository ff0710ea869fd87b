// One workgroup solves a cell: it loads the cell into registers, waits once for all that comes from
// other tasks, and steps through the levels with the unknowns in shared memory.
#pragma once

#include "common/gpu/cell_steps.h"
#include "level2/gpu/solve_row.h"

// A wave that steps alone pays for every instruction and branch, so each has a loop made for the
// most that its rows need: two entries a lane, or four and a number of doublings. The last number
// serves any wave, and subnormal diagonals.
enum { TWO_ENTRIES = -1, ALL_DOUBLINGS = 6 };

constexpr int32_t NO_RESULT = -1; // the lane does not lead its row

template <typename T>
struct held_lane {
    T coefficient[BT_ENTRIES_PER_LANE];
    uint32_t source[BT_ENTRIES_PER_LANE]; // places in shared memory
    T value;                              // the right-hand side, then the solution
    T inverse;                            // the diagonal, until it is prepared
    int32_t slot;                         // as `locate` gives it
};

template <typename T>
struct held_cell {
    held_lane<T> lanes[BT_LANES_PER_THREAD];
    wave_plan<BT_LANES_PER_THREAD> plan;
    int doublings;     // the wave's loop
    uint32_t unknowns; // their first place
    uint32_t scaled;   // a bit for each round whose diagonal is subnormal
};

template <typename T>
BT_DEVICE void gather_lane(held_lane<T> &held, const bt_solve_work &work, int64_t instance,
                           const bt_cell_lane &lane)
{
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        const uint32_t position = lane.positions[i];
        held.coefficient[i] =
            position != BT_NO_POSITION ? matrix_value<T>(work, instance, position) : T{};
    }
    held.inverse = lane.diagonal != BT_NO_POSITION && !work.unit_diagonal
                       ? matrix_value<T>(work, instance, lane.diagonal)
                       : number<T>(1);
    held.value = lane.duty.leads ? right_hand_side<T>(work, {instance, lane.row, 0}) : T{};
    held.slot = lane.duty.leads ? lane.slot : NO_RESULT;
}

template <typename T>
BT_DEVICE void prepare_round(held_cell<T> &cell, int round, T diagonal, T alpha,
                             const bt_cell_lane &lane)
{
    held_lane<T> &held = cell.lanes[round];
    const divisor<T> by = make_divisor(diagonal);
    held.inverse = computed_now(by.inverse);
    held.value = computed_now(choose(held.slot != NO_RESULT, alpha * held.value, T{}));
    cell.scaled |= (uint32_t)(by.factor != 1) << round;
    const int doublings = (int)wave_uniform(lane.duty.most_lanes_log2);
    if (wave_any(by.factor != 1)) {
        cell.doublings = ALL_DOUBLINGS;
    } else if (doublings > 0 || wave_any(lane.sources[2] != 0)) {
        cell.doublings = larger(cell.doublings, doublings);
    }
}

template <typename T>
BT_DEVICE void decode_lanes(held_cell<T> &cell, const bt_cell_lane (&lanes)[BT_LANES_PER_THREAD],
                            const bt_task &task)
{
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        BT_UNROLL
        for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
            cell.lanes[round].source[i] =
                computed_now(place_of<T>(cell.unknowns, lanes[round].sources[i]));
        }
    }
    plan_rounds(cell.plan, lanes, task);
}

BT_DEVICE int32_t row_in(const bt_solve_work &work, const bt_task &task, int round)
{
    return work.cells.lanes[task.first + smaller(afresh(lane_index(round)), task.lanes - 1)].row;
}

template <typename T>
BT_DEVICE void load_cell(held_cell<T> &cell, const bt_solve_work &work, const bt_task &task,
                         int64_t instance, T alpha)
{
    const int first_thread = (int)wave_uniform(wave_id()) * wave_size();
    bt_cell_lane lanes[BT_LANES_PER_THREAD];
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        lanes[round] = cell_lane(work.cells, task, round);
    }
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        gather_lane(cell.lanes[round], work, instance, lanes[round]);
    }
    // Lanes are decoded while the values load, if there are registers for both.
    constexpr bool DECODES_EARLY = sizeof(T) <= sizeof(double);
    if (DECODES_EARLY) {
        decode_lanes(cell, lanes, task);
    }
    cell.scaled = 0;
    cell.doublings = TWO_ENTRIES;
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        if (round * BT_GROUP_SIZE + first_thread >= task.lanes) {
            break;
        }
        // The row is loaded again, which is rare and spares a register for each round.
        const T diagonal = cell.lanes[round].inverse;
        const int32_t row = is_zero(diagonal) ? row_in(work, task, computed_now(round)) : 0;
        prepare_round(cell, round, nonzero_diagonal(work, instance, row, diagonal), alpha,
                      lanes[round]);
    }
    if (!DECODES_EARLY) {
        decode_lanes(cell, lanes, task);
    }
}

template <typename T>
BT_DEVICE T subtract_entries(const held_lane<T> &held, bool only_two)
{
    static_assert(BT_ENTRIES_PER_LANE == 4, "summed as two chains of two");
    T x[BT_ENTRIES_PER_LANE];
    BT_UNROLL
    for (int i = 0; i < (only_two ? 2 : BT_ENTRIES_PER_LANE); i++) {
        load_place(held.source[i], x[i]);
    }
    const T *c = held.coefficient;
    const T first = add_product(held.value, -c[0], x[0]);
    if (only_two) {
        return add_product(first, -c[1], x[1]);
    }
    return add_product(first, -c[2], x[2]) + add_product(-c[1] * x[1], -c[3], x[3]);
}

// Whose sum a lane adds in one doubling. Where its row has no more lanes, that is a share of its
// own which is lost in rounding, and spares a select.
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
template <int DOUBLINGS, typename T>
BT_DEVICE void take_turns(held_cell<T> &cell, int round)
{
    held_lane<T> &held = cell.lanes[round];
    const round_plan &plan = cell.plan.rounds[round];
    const uint32_t own = computed_now(place_of<T>(cell.unknowns, 1 + lane_index(round)));
    const real_of<T> factor =
        DOUBLINGS == ALL_DOUBLINGS ? computed_now(scale_factor<T>(cell.scaled >> round & 1)) : 1;
    partner<T> partners[DOUBLINGS > 0 ? DOUBLINGS : 1];
    BT_UNROLL
    for (int log2 = 0; log2 < DOUBLINGS && 1 << log2 < wave_size(); log2++) {
        partners[log2] = partner_in<T>(log2, plan.lanes_log2);
    }
    wave_mask turn = 1;
    pass_barriers(plan.waits);
    BT_KEEP_LOOP
    do {
        T sum = subtract_entries(held, DOUBLINGS == TWO_ENTRIES);
        BT_UNROLL
        for (int log2 = 0; log2 < DOUBLINGS && 1 << log2 < wave_size(); log2++) {
            sum = sum + scale(wave_read(sum, partners[log2].lane), partners[log2].share);
        }
        // Or it moves behind the divergent branch.
        sum = computed_now(DOUBLINGS == ALL_DOUBLINGS ? scale(sum, factor) : sum);
        if (turn == plan.own_turn) {
            held.value = sum * held.inverse;
            store_place(own, held.value);
        }
    } while (end_turn(plan, turn));
}

// The wave waits only after it has chosen its loop. Results leave round by round, so that the last
// do not queue behind all the others.
template <typename Protocol, int DOUBLINGS, typename T>
BT_DEVICE void take_rounds(held_cell<T> &cell, const channel<T> &results, const bt_solve_work &work,
                           const bt_task &task)
{
    const bool alone = work.alone;
    import_unknowns<Protocol>(cell.unknowns, results, arguments_afresh(work).cells, task,
                              BT_ENTRIES_PER_LANE);
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        if (cell.plan.rounds[round].turns == 0) {
            break;
        }
        take_turns<DOUBLINGS>(cell, round);
        if (!alone && cell.lanes[round].slot != NO_RESULT) {
            publish<Protocol>(results, cell.lanes[round].slot, cell.lanes[round].value);
        }
    }
    pass_barriers(cell.plan.last_waits);
}

template <typename Protocol, typename T>
BT_DEVICE void step_through(held_cell<T> &cell, const channel<T> &results,
                            const bt_solve_work &work, const bt_task &task)
{
    switch (cell.doublings) {
    case TWO_ENTRIES:
        return take_rounds<Protocol, TWO_ENTRIES>(cell, results, work, task);
    case 0:
        return take_rounds<Protocol, 0>(cell, results, work, task);
    case 1:
        return take_rounds<Protocol, 1>(cell, results, work, task);
    case 2:
        return take_rounds<Protocol, 2>(cell, results, work, task);
    case 3:
        return take_rounds<Protocol, 3>(cell, results, work, task);
    case 4:
        return take_rounds<Protocol, 4>(cell, results, work, task);
    default:
        return take_rounds<Protocol, ALL_DOUBLINGS>(cell, results, work, task);
    }
}

template <typename Protocol, typename T>
BT_DEVICE void finish_cell(const held_cell<T> &cell, const bt_solve_work &work, const bt_task &task,
                           int64_t instance)
{
    if (!work.alone) {
        release_published<Protocol>(false);
        BT_UNROLL
        for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
            if (afresh(cell.lanes[round].slot) != NO_RESULT) {
                raise_flag<Protocol>(results_of<T>(work, instance), cell.lanes[round].slot);
            }
        }
    }
    int32_t rows[BT_LANES_PER_THREAD];
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        rows[round] = row_in(work, task, round);
    }
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        if (afresh(cell.lanes[round].slot) != NO_RESULT) {
            write_own(element<T>(work.y, {instance, rows[round], 0}), cell.lanes[round].value);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void solve_cell(const bt_solve_work &work, const bt_task &task, int64_t instance,
                          const channel<T> &results)
{
    held_cell<T> cell;
    cell.unknowns = first_shared_place();
    load_cell(cell, work, task, instance, alpha_of<Protocol, T>(work));
    BT_UNROLL
    for (held_lane<T> &held : cell.lanes) {
        held.slot =
            computed_now(held.slot != NO_RESULT ? locate<Protocol>(results, held.slot) : NO_RESULT);
    }
    if (thread_id() == 0) {
        store_place(cell.unknowns, T{});
    }
    step_through<Protocol>(cell, results, work, task);
    finish_cell<Protocol>(cell, arguments_afresh(work), task, instance);
}
