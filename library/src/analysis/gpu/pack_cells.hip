// A workgroup fills in one cell's lanes, and lists each of its imports once.
#include "analysis/gpu/survey.h"

// A hash set of the imports' slots, in shared memory. Each thread numbers one word's buckets.
constexpr int WORD = 32;
constexpr int BUCKETS = WORD * BT_GROUP_SIZE;
constexpr int32_t EMPTY = -1;
static_assert(BUCKETS > BT_MOST_IMPORTS);

struct import_set {
    int32_t *slots;
    uint32_t *taken;  // a bit for each bucket
    uint32_t *before; // imports in the earlier words
};

// Adds the slot if it is new. Neighbouring slots stay neighbours, so the polls for them coalesce;
// the long odd stride leaves such a run at once, and visits every bucket.
BT_DEVICE int bucket_of(const import_set &set, int32_t slot)
{
    for (int bucket = slot % BUCKETS;; bucket = (bucket + (BUCKETS / 3 | 1)) % BUCKETS) {
        const int32_t found = shared_swap_if(set.slots + bucket, EMPTY, slot);
        if (found == EMPTY || found == slot) {
            return bucket;
        }
    }
}

BT_DEVICE int count_bits(uint32_t bits)
{
    int count = 0;
    for (; bits != 0; bits &= bits - 1) {
        count++;
    }
    return count;
}

BT_DEVICE int import_number(const import_set &set, int bucket)
{
    const uint32_t earlier = (uint32_t)low_bits(set.taken[bucket / WORD], bucket % WORD);
    return (int)set.before[bucket / WORD] + count_bits(earlier);
}

BT_DEVICE void list_imports(const bt_cell_analysis &work, const import_set &set, bt_task &task)
{
    const int first = thread_id() * WORD;
    uint32_t taken = 0;
    for (int i = 0; i < WORD; i++) {
        const int bit = (i + thread_id()) % WORD; // a bank for each lane
        taken |= (uint32_t)(set.slots[first + bit] != EMPTY) << bit;
    }
    set.taken[thread_id()] = taken;
    set.before[thread_id()] = count_bits(taken);
    group_barrier();
    uint32_t before = 0;
    for (int word = 0; word < thread_id(); word++) {
        before += set.before[word];
    }
    group_barrier(); // everyone has read the counts
    set.before[thread_id()] = before;
    int32_t *imports = work.cells.imports + (int64_t)task.first * work.sources;
    for (; taken != 0; taken &= taken - 1) {
        imports[before++] = set.slots[first + lowest_bit(taken)];
    }
    if (thread_id() == BT_GROUP_SIZE - 1) {
        task.imports = (int32_t)before;
    }
}

// The first turn that has more than `barriers` before it, or 0.
BT_DEVICE uint8_t first_turn_after(bt_duty own, bool seated, int barriers)
{
    const uint64_t later = wave_ballot(seated && own.barriers > barriers);
    const int turn = wave_read((int)own.turn, later != 0 ? lowest_bit(later) : 0);
    return later != 0 ? (uint8_t)turn : 0;
}

BT_DEVICE bt_duty duty_of(const bt_cell_lane &lane, bool seated)
{
    const uint64_t all = wave_ballot(seated);
    const int first = all != 0 ? lowest_bit(all) : 0;
    const int depth = lane.sources[0];
    const int turn = depth - wave_read(depth, first);
    const int barriers = wave_read(seated ? (int)lane.duty.barriers : 0, first);
    bt_duty duty = lane.duty;
    duty.turn = (uint8_t)turn;
    duty.lanes_log2 = seated ? duty.lanes_log2 : 0;
    duty.leads = seated && lane.sources[1] == 0;
    duty.turns = (uint8_t)wave_max(seated ? turn + 1 : 0);
    duty.most_lanes_log2 = (uint8_t)wave_max((int)duty.lanes_log2);
    duty.barrier_turns[0] = first_turn_after(duty, seated, barriers);
    duty.barrier_turns[1] = first_turn_after(duty, seated, barriers + 1);
    duty.barriers = (uint8_t)barriers;
    return duty;
}

BT_DEVICE uint32_t position_of(const bt_cell_analysis &work, uint64_t entry)
{
    return entry == BT_NO_ENTRY ? BT_NO_POSITION : (uint32_t)(entry >> work.layout.slot_bits);
}

// An import's source is, for now, its bucket behind the lanes' unknowns.
BT_DEVICE int source_of(const bt_cell_analysis &work, const import_set &set, const bt_task &task,
                        int32_t slot)
{
    const int32_t local = work.lane_of[slot] - task.first;
    return 1 + (local >= 0 && local < task.lanes ? local : task.lanes + bucket_of(set, slot));
}

BT_DEVICE int numbered_source(const import_set &set, int lanes, int source)
{
    return source > lanes ? 1 + lanes + import_number(set, source - 1 - lanes) : source;
}

BT_DEVICE void pack_lane(const bt_cell_analysis &work, const import_set &set, const bt_task &task,
                         int index)
{
    bt_cell_lane *stored = work.cells.lanes + task.first + smaller(index, task.lanes - 1);
    bt_cell_lane lane = index < task.lanes ? *stored : bt_cell_lane{};
    const bool seated = index < task.lanes && lane.row >= 0;
    const int seat = lane.sources[1];
    const bt_slot slot = seated ? work.layout.slots[lane.slot] : bt_slot{};
    lane.duty = duty_of(lane, seated);
    lane.diagonal = !seated                 ? BT_NO_POSITION
                    : work.terms != nullptr ? slot.row
                                            : position_of(work, work.layout.entries[slot.start]);
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        const int item = seat + (i << lane.duty.lanes_log2);
        lane.positions[i] = BT_NO_POSITION;
        lane.sources[i] = 0;
        if (i >= work.per_lane || item >= slot.dependencies) {
            continue;
        }
        if (work.terms != nullptr) {
            lane.positions[i] = (uint32_t)(slot.start + item);
            for (int32_t &operand : work.terms[slot.start + item].operands) {
                operand = operand >= 0 ? source_of(work, set, task, operand) : operand;
            }
        } else {
            const uint64_t entry = work.layout.entries[slot.start + 1 + item];
            lane.positions[i] = position_of(work, entry);
            lane.sources[i] = (uint16_t)source_of(work, set, task,
                                                  (int32_t)low_bits(entry, work.layout.slot_bits));
        }
    }
    if (index < task.lanes) {
        *stored = lane;
    }
}

BT_DEVICE void number_sources(const bt_cell_analysis &work, const import_set &set, int lanes,
                              bt_cell_lane &lane)
{
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        lane.sources[i] = (uint16_t)numbered_source(set, lanes, lane.sources[i]);
        if (work.terms != nullptr && lane.positions[i] != BT_NO_POSITION) {
            for (int32_t &operand : work.terms[lane.positions[i]].operands) {
                operand = numbered_source(set, lanes, operand);
            }
        }
    }
}

BT_DEVICE void pack_cell(const bt_cell_analysis &work, const import_set &set, bt_task &task)
{
    const int lanes = task.lanes;
    for (int bucket = thread_id(); bucket < BUCKETS; bucket += BT_GROUP_SIZE) {
        set.slots[bucket] = EMPTY;
    }
    group_barrier();
    for (int first = 0; first < lanes; first += BT_GROUP_SIZE) {
        pack_lane(work, set, task, first + thread_id());
    }
    group_barrier();
    list_imports(work, set, task);
    group_barrier();
    for (int index = thread_id(); index < lanes; index += BT_GROUP_SIZE) {
        number_sources(work, set, lanes, work.cells.lanes[task.first + index]);
    }
}

// A cell's first lane is never padding.
BT_DEVICE int32_t first_slot_of(const bt_cell_analysis &work, const bt_task &task)
{
    return task.lanes > 0 ? work.cells.lanes[task.first].slot
                          : work.slices.slices[task.first].first_slot;
}

BT_KERNEL pack_cells(bt_cell_analysis work)
{
    BT_SHARED(int32_t, slots, BUCKETS);
    BT_SHARED(uint32_t, taken, BT_GROUP_SIZE);
    BT_SHARED(uint32_t, before, BT_GROUP_SIZE);
    for (int64_t index = group_id(); index < work.cells.task_count; index += group_count()) {
        bt_task &task = work.cells.tasks[index];
        if (task.lanes > 0) {
            pack_cell(work, {slots, taken, before}, task);
        }
    }
}

BT_KERNEL find_gates(bt_cell_analysis work)
{
    BT_FOR_EACH (index, work.cells.task_count) {
        int32_t &gate = work.cells.tasks[index].gate;
        gate = gate >= 0 ? first_slot_of(work, work.cells.tasks[gate]) : -1;
    }
}

bt_kernel bt_pack_cells_kernel(void)
{
    return BT_KERNEL_OF(pack_cells);
}

bt_kernel bt_find_gates_kernel(void)
{
    return BT_KERNEL_OF(find_gates);
}
