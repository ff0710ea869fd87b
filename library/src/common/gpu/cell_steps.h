// What the cells of solves and of factorizations share: the imports, and the turns that a wave
// takes between barriers. A wave that works alone pays for each instruction in full, so all is
// decoded before the cell waits.
#pragma once

#include "analysis/gpu/cell_layout.h"
#include "common/gpu/handoff.h"

BT_DEVICE int lane_index(int round)
{
    return round * BT_GROUP_SIZE + thread_id();
}

// A thread past the cell's end repeats the last lane, but does not lead.
BT_DEVICE bt_cell_lane cell_lane(const bt_cell_layout &cells, const bt_task &task, int round)
{
    bt_cell_lane lane = cells.lanes[task.first + smaller(lane_index(round), task.lanes - 1)];
    lane.duty.leads &= lane_index(round) < task.lanes;
    return lane;
}

// One round of a wave. The masks have a bit for each turn.
struct round_plan {
    wave_mask own_turn; // 0: the lane does not lead
    int lanes_log2;
    // The same in the whole wave:
    int waits;       // barriers before the first turn
    wave_mask turns; // 0: the wave has no more work in the cell
    wave_mask before_barriers;
    int most_lanes_log2;
};

template <int ROUNDS>
struct wave_plan {
    round_plan rounds[ROUNDS];
    int last_waits; // barriers after its last turn
};

// Turns count from 1 here; 0 gives no bit.
BT_DEVICE wave_mask turn_bit(int turn)
{
    return turn > 0 ? (wave_mask)1 << (turn - 1) : 0;
}

BT_DEVICE wave_mask uniform_mask(wave_mask mask)
{
    const uint64_t high = sizeof mask > sizeof(uint32_t) ? wave_uniform((uint64_t)mask >> 32) : 0;
    return (wave_mask)(high << 32 | wave_uniform((uint32_t)mask));
}

// Where a barrier lies between a wave's rounds, the first follows the last store at once, since the
// other waves wait there. One more barrier, before all others, follows the imports.
template <int ROUNDS>
BT_DEVICE void plan_rounds(wave_plan<ROUNDS> &plan, const bt_cell_lane (&lanes)[ROUNDS],
                           const bt_task &task)
{
    int passed = -1;
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        const bt_duty duty = lanes[round].duty;
        const bool works = lane_index(round) < task.lanes;
        const bool works_again = round + 1 < ROUNDS && lane_index(round + 1) < task.lanes;
        const int before = duty.barriers;
        const int next =
            works_again ? lanes[smaller(round + 1, ROUNDS - 1)].duty.barriers : task.barriers;
        const int after = before + (duty.barrier_turns[0] != 0) + (duty.barrier_turns[1] != 0);
        const wave_mask last = turn_bit(works ? duty.turns : 0);
        plan.rounds[round] = {
            computed_now(turn_bit(duty.leads ? duty.turn + 1 : 0)),
            computed_now((int)duty.lanes_log2),
            (int)wave_uniform(before - passed),
            uniform_mask(works ? last | (last - 1) : 0),
            uniform_mask(turn_bit(duty.barrier_turns[0]) | turn_bit(duty.barrier_turns[1]) |
                         (after < next ? last : 0)),
            (int)wave_uniform(duty.most_lanes_log2),
        };
        passed = works ? after + (after < next) : passed;
    }
    plan.last_waits = (int)wave_uniform(task.barriers - passed);
}

BT_DEVICE void pass_barriers(int count)
{
    BT_KEEP_LOOP
    for (; count > 0; count--) {
        counted_barrier();
    }
}

// Follows the stores of a turn. Returns whether the wave has another in this round.
BT_DEVICE bool end_turn(const round_plan &plan, wave_mask &turn)
{
    wave_barrier();
    if (plan.before_barriers & turn) {
        counted_barrier();
    }
    turn <<= 1;
    return (plan.turns & turn) != 0;
}

// `unknowns` is the first place of the shared memory.
template <typename T>
BT_DEVICE uint32_t place_of(uint32_t unknowns, int index)
{
    return unknowns + index * (uint32_t)sizeof(T);
}

// Waits for AT_ONCE imports a thread, from `first` on.
template <typename Protocol, int AT_ONCE, typename T>
BT_DEVICE void import_some(uint32_t imported, const channel<T> &results, const int32_t *slots,
                           const bt_task &task, int first, int row)
{
    inbox<T, AT_ONCE, 1> box;
    open_inbox(box);
    BT_UNROLL
    for (int k = 0; k < AT_ONCE; k++) {
        const int index = first + lane_index(k);
        const int32_t slot = slots[smaller(index, task.imports - 1)];
        expect(box, k, index < task.imports, slot, slot);
    }
    const uint32_t wanted = computed_now(box.due);
    if (first == 0 && task.gate >= 0) {
        inbox<T, 1, 1> gate;
        open_inbox(gate);
        expect(gate, 0, thread_id() == 0, task.gate, task.gate);
        wait_for<Protocol>(results, gate, row);
        counted_barrier();
    }
    wait_for<Protocol>(results, box, row);
    BT_UNROLL
    for (int k = 0; k < AT_ONCE; k++) {
        if (afresh((int)wanted) >> k & 1) {
            store_place(place_of<T>(imported, first + lane_index(k)), box.value[k][0]);
        }
    }
}

// `sources` is the most unknowns that a lane reads.
template <typename Protocol, typename T>
BT_DEVICE void import_unknowns(uint32_t unknowns, const channel<T> &results,
                               const bt_cell_layout &cells, const bt_task &task, int sources)
{
    constexpr int AT_ONCE = sizeof(T) > sizeof(double) ? 2 : 6;
    const int32_t *slots = cells.imports + (int64_t)task.first * sources;
    const int32_t row = cells.lanes[task.first].row;
    const uint32_t imported = place_of<T>(unknowns, 1 + task.lanes);
    if (task.imports > BT_GROUP_SIZE) {
        for (int first = 0; first < task.imports; first += AT_ONCE * BT_GROUP_SIZE) {
            import_some<Protocol, AT_ONCE>(imported, results, slots, task, first, row);
        }
    } else if (task.imports > 0) {
        import_some<Protocol, 1>(imported, results, slots, task, 0, row);
    }
}
