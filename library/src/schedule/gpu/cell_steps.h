// What all kernels with cells share: the imports, and the turns that a wave
// takes between barriers. A wave that works alone pays for each instruction in full, so all is
// decoded before the cell waits.
#pragma once

#include "common/gpu/handoff.h"
#include "schedule/gpu/cell_layout.h"

BT_DEVICE int item_index(int round)
{
    return round * BT_GROUP_SIZE + thread_id();
}

// A client's item has a `duty`. A thread past the cell's end repeats the last, but does not lead.
template <typename Item>
BT_DEVICE Item load_item(const Item *items, const bt_task &task, int round)
{
    Item item = items[task.first_item + smaller(item_index(round), task.items - 1)];
    item.duty.leads &= item_index(round) < task.items;
    return item;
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

// Turns the duties into masks and counts. Every wave must pass all of the cell's barriers, and one
// more before them, which follows the imports. `passed` is the number of the last that this wave
// has passed by the end of a round.
//
// The barriers between two of a wave's rounds could all be passed before the second. But the other
// waves are waiting at the first of them, so that one follows the round's last turn at once.
template <int ROUNDS, typename Item>
BT_DEVICE void plan_rounds(wave_plan<ROUNDS> &plan, const Item (&items)[ROUNDS],
                           const bt_task &task)
{
    int passed = -1;
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        const bt_duty duty = items[round].duty;
        const bool works = item_index(round) < task.items;
        const bool works_again = round + 1 < ROUNDS && item_index(round + 1) < task.items;
        const int before = duty.barriers;
        const int next =
            works_again ? items[smaller(round + 1, ROUNDS - 1)].duty.barriers : task.barriers;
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

// The shared address of a source. `unknowns` is that of source 0.
template <typename T>
BT_DEVICE uint32_t address_of(uint32_t unknowns, int index)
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
        const int index = first + item_index(k);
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
            store_shared_at(address_of<T>(imported, first + item_index(k)), box.value[k][0]);
        }
    }
}

// Waits for the cell's imports, and puts them into shared memory. `row` is any of the cell's, for
// the emulator to name if they never come.
template <typename Protocol, typename T>
BT_DEVICE void import_unknowns(uint32_t unknowns, const channel<T> &results, const bt_cells &cells,
                               const bt_task &task, int needs_per_item, int row)
{
    constexpr int AT_ONCE = sizeof(T) > sizeof(double) ? 2 : 6;
    const int32_t *slots = cells.imports + (int64_t)task.first_item * needs_per_item;
    const uint32_t imported = address_of<T>(unknowns, 1 + task.items);
    if (task.imports > BT_GROUP_SIZE) {
        for (int first = 0; first < task.imports; first += AT_ONCE * BT_GROUP_SIZE) {
            import_some<Protocol, AT_ONCE>(imported, results, slots, task, first, row);
        }
    } else if (task.imports > 0) {
        import_some<Protocol, 1>(imported, results, slots, task, 0, row);
    }
}
