// One workgroup solves a cell: it loads the cell into registers, waits once for all that comes from
// other tasks, steps through the levels with the unknowns in shared memory, and publishes.
#pragma once

#include "level2/gpu/solve_row.h"

// All is decoded beforehand: a wave that works alone pays for each instruction in full.
template <typename T>
struct held_lane {
    T coefficient[BT_ENTRIES_PER_LANE];
    uint32_t source[BT_ENTRIES_PER_LANE]; // in bytes
    T right_side;
    divisor<T> by;
    uint32_t own_duty;
    uint32_t wave_duty;
    int32_t slot;
};

BT_DEVICE bt_duty duty_in(uint32_t own, uint32_t wave)
{
    const uint32_t words[] = {own, wave};
    bt_duty duty;
    memcpy(&duty, words, sizeof duty);
    return duty;
}

BT_DEVICE int lane_index(int round)
{
    return round * BT_GROUP_SIZE + thread_id();
}

template <typename T>
BT_DEVICE void gather_lane(held_lane<T> &held, const bt_solve_work &work, int64_t instance,
                           const bt_cell_lane &lane)
{
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        const uint32_t position = lane.positions[i];
        held.coefficient[i] =
            position != BT_NO_POSITION ? matrix_value<T>(work, instance, position) : T{};
        held.source[i] = lane.sources[i] * (uint32_t)sizeof(T);
    }
    held.by.value = lane.diagonal != BT_NO_POSITION && !work.unit_diagonal
                        ? matrix_value<T>(work, instance, lane.diagonal)
                        : number<T>(1);
    held.right_side = lane.duty.leads ? right_hand_side<T>(work, {instance, lane.row, 0}) : T{};
    uint32_t words[2];
    memcpy(words, &lane.duty, sizeof words);
    held.own_duty = words[0];
    held.wave_duty = words[1];
    held.slot = lane.slot;
}

template <typename T>
BT_DEVICE void prepare_lane(held_lane<T> &held, const bt_solve_work &work, int64_t instance,
                            int32_t row, T alpha)
{
    const bool leads = duty_in(held.own_duty, 0).leads;
    held.by = make_divisor(nonzero_diagonal(work, instance, row, held.by.value));
    held.right_side = choose(leads, alpha * held.right_side, T{});
}

// A thread past the cell's end repeats the last lane, but does not lead.
template <typename T>
BT_DEVICE void load_cell(held_lane<T> (&held)[BT_LANES_PER_THREAD], const bt_solve_work &work,
                         const bt_task &task, int64_t instance)
{
    const T alpha = read_scalar<T>(work.alpha);
    bt_cell_lane lanes[BT_LANES_PER_THREAD];
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        lanes[round] = work.cells.lanes[task.first + smaller(lane_index(round), task.lanes - 1)];
        lanes[round].duty.leads &= lane_index(round) < task.lanes;
    }
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        gather_lane(held[round], work, instance, lanes[round]);
    }
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        if (round * BT_GROUP_SIZE < task.lanes) {
            prepare_lane(held[round], work, instance, lanes[round].row, alpha);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void import_unknowns(T *imported, const bt_solve_work &work, const bt_task &task,
                               int64_t instance)
{
    constexpr int AT_ONCE = sizeof(T) > sizeof(double) ? 2 : 6;
    const channel<T> results = results_of<T>(work, instance);
    const int32_t *slots = work.cells.imports + (int64_t)task.first * BT_ENTRIES_PER_LANE;
    const int32_t row = work.cells.lanes[task.first].row;
    for (int first = 0; first < task.imports; first += AT_ONCE * BT_GROUP_SIZE) {
        inbox<T, AT_ONCE, 1> box;
        open_inbox(box);
        BT_UNROLL
        for (int k = 0; k < AT_ONCE; k++) {
            const int index = first + lane_index(k);
            const int32_t slot = slots[smaller(index, task.imports - 1)];
            expect(box, k, index < task.imports, slot, slot);
        }
        if (first == 0) {
            inbox<T, 1, 1> gate;
            open_inbox(gate);
            expect(gate, 0, thread_id() == 0 && task.gate >= 0, task.gate, task.gate);
            wait_for<Protocol>(results, gate, row);
            group_barrier();
        }
        wait_for<Protocol>(results, box, row);
        BT_UNROLL
        for (int k = 0; k < AT_ONCE; k++) {
            if (first + lane_index(k) < afresh(task.imports)) {
                imported[first + lane_index(k)] = box.value[k][0];
            }
        }
    }
}

template <typename T>
BT_DEVICE T unknown_at(const T *unknowns, uint32_t bytes)
{
    return *reinterpret_cast<const T *>(reinterpret_cast<const char *>(unknowns) + bytes);
}

// Two doublings of a sum over a row's lanes, with their three shuffles in flight together.
template <typename T>
BT_DEVICE T add_neighbours(T sum, int log2, int lanes_log2)
{
    const int last_lane = wave_size() - 1;
    const T near = wave_read(sum, lane_id() ^ (1 << log2));
    const T far = wave_read(sum, (lane_id() ^ (2 << log2)) & last_lane);
    const T farthest = wave_read(sum, (lane_id() ^ (3 << log2)) & last_lane);
    return (sum + choose(log2 < lanes_log2, near, T{})) +
           choose(log2 + 1 < lanes_log2, far + farthest, T{});
}

// Right for the rows whose turn it is. The others compute on what is there, and drop it.
template <typename T>
BT_DEVICE T solve_lane(const T *unknowns, const held_lane<T> &held, bt_duty duty)
{
    static_assert(BT_ENTRIES_PER_LANE == 4, "summed as two chains of two");
    T x[BT_ENTRIES_PER_LANE];
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        x[i] = unknown_at(unknowns, held.source[i]);
    }
    const T *c = held.coefficient;
    T sum = add_product(add_product(held.right_side, -c[0], x[0]), -c[2], x[2]) +
            add_product(-c[1] * x[1], -c[3], x[3]);
    BT_UNROLL
    for (int log2 = 0; log2 < 6; log2 += 2) {
        if (log2 >= duty.most_lanes_log2) {
            break;
        }
        sum = add_neighbours(sum, log2, duty.lanes_log2);
    }
    return times_inverse(sum, held.by);
}

BT_DEVICE void pass_barriers(int &passed, int until)
{
    BT_KEEP_LOOP
    for (; passed < until; passed++) {
        counted_barrier();
    }
}

// `next_barriers` is what must be passed before the wave's next work. The first of those barriers
// follows the last store at once, since the other waves wait there.
template <typename T>
BT_DEVICE void take_turns(T *unknowns, const held_lane<T> &held, int index, int next_barriers,
                          int &passed)
{
    const bt_duty duty = duty_in(held.own_duty, wave_uniform(held.wave_duty));
    const int own_turn = duty.leads ? duty.turn : -1;
    const int before = (int)wave_uniform(duty.barriers);
    const int after = before + (duty.barrier_turns[0] != 0) + (duty.barrier_turns[1] != 0);
    const int last_barrier_turn = after < next_barriers ? duty.turns : 0;
    BT_KEEP_LOOP
    for (int turn = 0; turn < duty.turns;) {
        pass_barriers(passed, before);
        const T solved = solve_lane(unknowns, held, duty);
        if (turn == own_turn) {
            unknowns[1 + index] = solved;
        }
        turn++;
        wave_barrier();
        if ((turn == duty.barrier_turns[0]) | (turn == duty.barrier_turns[1]) |
            (turn == last_barrier_turn)) {
            counted_barrier();
            passed++;
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void publish_cell(const T *unknowns, const held_lane<T> (&held)[BT_LANES_PER_THREAD],
                            const bt_solve_work &work, const bt_task &task, int64_t instance)
{
    T solved[BT_LANES_PER_THREAD];
    uint32_t leads = 0;
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        leads |= duty_in(held[round].own_duty, 0).leads << round;
        solved[round] = unknowns[leads >> round & 1 ? 1 + lane_index(round) : 0];
    }
    if (!work.alone) {
        const channel<T> results = results_of<T>(work, instance);
        BT_UNROLL
        for (int round = BT_LANES_PER_THREAD - 1; round >= 0; round--) {
            if (leads >> round & 1) {
                publish<Protocol>(results, held[round].slot, solved[round]);
            }
        }
        release_published<Protocol>(false);
        BT_UNROLL
        for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
            if (leads >> round & 1) {
                raise_flag<Protocol>(results, held[round].slot);
            }
        }
    }
    int32_t rows[BT_LANES_PER_THREAD];
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        rows[round] = work.cells.lanes[task.first + smaller(lane_index(round), task.lanes - 1)].row;
    }
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        if (leads >> round & 1) {
            write_own(element<T>(work.y, {instance, rows[round], 0}), solved[round]);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void solve_cell(const bt_solve_work &work, const bt_task &task, int64_t instance)
{
    BT_SIZED_SHARED(memory);
    T *unknowns = reinterpret_cast<T *>(memory);
    const int first_thread = (int)wave_uniform(wave_id()) * wave_size();
    held_lane<T> held[BT_LANES_PER_THREAD];
    load_cell(held, work, task, instance);
    if (thread_id() == 0) {
        unknowns[0] = T{};
    }
    import_unknowns<Protocol>(unknowns + 1 + task.lanes, arguments_afresh(work), task, instance);
    group_barrier();
    int passed = 0;
    BT_UNROLL
    for (int round = 0; round < BT_LANES_PER_THREAD; round++) {
        const int first = round * BT_GROUP_SIZE + first_thread;
        if (first < task.lanes) {
            const uint32_t next_duty = held[smaller(round + 1, BT_LANES_PER_THREAD - 1)].own_duty;
            const int next_barriers = first + BT_GROUP_SIZE < task.lanes
                                          ? (int)wave_uniform(duty_in(next_duty, 0).barriers)
                                          : task.barriers;
            take_turns(unknowns, held[round], lane_index(round), next_barriers, passed);
        }
    }
    pass_barriers(passed, task.barriers);
    publish_cell<Protocol>(unknowns, held, arguments_afresh(work), task, instance);
}
