// A workgroup takes a cell. It gives each item its duty and its sources, and lists each import
// once.
#include "schedule/gpu/cells.h"
#include "schedule/gpu/packing.h"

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

BT_DEVICE int needs_per_item(const bt_order &order)
{
    return order.terms_per_item * order.graph.needs_per_term;
}

// Adds the slot if it is new. Neighbouring slots stay neighbours, so the polls for them coalesce;
// the long odd stride leaves such a run at once, and visits every bucket.
BT_DEVICE int bucket_of(const import_set &set, int32_t slot)
{
    for (int bucket = slot % BUCKETS;; bucket = (bucket + (BUCKETS / 3 | 1)) % BUCKETS) {
        int32_t found = load_shared(set.slots + bucket); // atomics on one address take turns
        if (found == EMPTY) {
            found = shared_swap_if(set.slots + bucket, EMPTY, slot);
        }
        if (found == EMPTY || found == slot) {
            return bucket;
        }
    }
}

BT_DEVICE int import_number(const import_set &set, int bucket)
{
    const uint32_t earlier = (uint32_t)low_bits(set.taken[bucket / WORD], bucket % WORD);
    return (int)set.before[bucket / WORD] + count_bits(earlier);
}

BT_DEVICE void list_imports(const bt_cell_work &work, const import_set &set, bt_task &task)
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
    int32_t *imports = work.cells.imports + (int64_t)task.first_item * needs_per_item(work.order);
    for (; taken != 0; taken &= taken - 1) {
        imports[before++] = set.slots[first + lowest_bit(taken)];
    }
    task.imports = (int32_t)before; // right in the last thread
}

// The wave's first turn that has more than `barriers` before it, or 0.
BT_DEVICE uint8_t first_turn_after(const bt_item_role &role, int turn, int barriers)
{
    const uint64_t later = wave_ballot(role.slot >= 0 && role.barriers > barriers);
    const int found = wave_read(turn, later != 0 ? lowest_bit(later) : 0);
    return later != 0 ? (uint8_t)found : 0;
}

// Every lane calls it.
BT_DEVICE bt_duty duty_of(const bt_order &order, const bt_item_role &role)
{
    const bool works = role.slot >= 0;
    const uint64_t workers = wave_ballot(works);
    const int first = workers != 0 ? lowest_bit(workers) : 0;
    const int turn = role.depth - wave_read((int)role.depth, first);
    const int barriers = wave_read(works ? (int)role.barriers : 0, first);
    bt_duty duty;
    duty.turn = (uint8_t)turn;
    duty.lanes_log2 = works ? (uint8_t)lanes_log2_in_slot(order, role.slot) : 0;
    duty.leads = works && role.lane_in_node == 0;
    duty.barriers = (uint8_t)barriers;
    duty.turns = (uint8_t)wave_max(works ? turn + 1 : 0);
    duty.most_lanes_log2 = (uint8_t)wave_max((int)duty.lanes_log2);
    duty.barrier_turns[0] = first_turn_after(role, turn, barriers);
    duty.barrier_turns[1] = first_turn_after(role, turn, barriers + 1);
    return duty;
}

// Until the imports are numbered, an import's source is this plus its bucket.
constexpr int IN_BUCKET = 1 << 15;
static_assert(BUCKETS <= IN_BUCKET);

// A thread finds this many sources side by side, since each takes two dependent loads.
constexpr int AT_ONCE = 8;

BT_DEVICE void start_sources(const bt_cell_work &work, const import_set &set, const bt_task &task,
                             bt_source *sources, int count)
{
    const int32_t *needed =
        work.needed_slots + (int64_t)task.first_item * needs_per_item(work.order);
    for (int first = thread_id(); first < count; first += AT_ONCE * BT_GROUP_SIZE) {
        int32_t slots[AT_ONCE];
        int32_t items[AT_ONCE];
        BT_UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            slots[i] = needed[smaller(first + i * BT_GROUP_SIZE, count - 1)];
        }
        BT_UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            items[i] = work.first_item_of[larger(slots[i], 0)] - task.first_item;
        }
        BT_UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            const bool is_own = items[i] >= 0 && items[i] < task.items;
            if (first + i * BT_GROUP_SIZE < count) {
                sources[first + i * BT_GROUP_SIZE] =
                    (bt_source)(slots[i] < 0 ? 0
                                : is_own     ? 1 + items[i]
                                             : IN_BUCKET + bucket_of(set, slots[i]));
            }
        }
    }
}

BT_DEVICE void finish_sources(const import_set &set, const bt_task &task, bt_source *sources,
                              int count)
{
    for (int first = thread_id(); first < count; first += AT_ONCE * BT_GROUP_SIZE) {
        int buckets[AT_ONCE];
        BT_UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            const int index = first + i * BT_GROUP_SIZE;
            buckets[i] = (index < count ? sources[index] : 0) - IN_BUCKET;
        }
        BT_UNROLL
        for (int i = 0; i < AT_ONCE; i++) {
            if (buckets[i] >= 0) {
                sources[first + i * BT_GROUP_SIZE] =
                    (bt_source)(1 + task.items + import_number(set, buckets[i]));
            }
        }
    }
}

BT_DEVICE void fill_cell(const bt_cell_work &work, const import_set &set, bt_task &task)
{
    const bt_order &order = work.order;
    bt_item_role *roles = order.roles + task.first_item;
    bt_source *sources = order.sources + (int64_t)task.first_item * needs_per_item(order);
    const int count = task.items * needs_per_item(order);
    for (int bucket = thread_id(); bucket < BUCKETS; bucket += BT_GROUP_SIZE) {
        set.slots[bucket] = EMPTY;
    }
    for (int index = thread_id(); index - thread_id() < task.items; index += BT_GROUP_SIZE) {
        const bt_duty duty =
            duty_of(order, index < task.items ? roles[index] : bt_item_role{-1, 0, 0, 0, {}});
        if (index < task.items) {
            roles[index].duty = duty;
        }
    }
    group_barrier(); // the set is empty, and the duties are written
    start_sources(work, set, task, sources, count);
    group_barrier(); // it is complete
    list_imports(work, set, task);
    group_barrier(); // it is numbered
    finish_sources(set, task, sources, count);
    group_barrier(); // it has been read
}

// A cell's first item is never padding.
BT_DEVICE int32_t first_slot_of(const bt_order &order, const bt_task &task)
{
    return task.items > 0 ? order.roles[task.first_item].slot
                          : order.slices.slices[task.first_slice].first_slot;
}

BT_KERNEL find_sources(bt_cell_work work)
{
    BT_SHARED(int32_t, slots, BUCKETS);
    BT_SHARED(uint32_t, taken, BT_GROUP_SIZE);
    BT_SHARED(uint32_t, before, BT_GROUP_SIZE);
    for (int64_t index = group_id(); index < work.cells.task_count; index += group_count()) {
        bt_task task = work.planned_tasks[index];
        if (task.items > 0) {
            const int32_t gate = work.gate_tasks[index];
            task.gate = gate >= 0 ? first_slot_of(work.order, work.planned_tasks[gate]) : -1;
            fill_cell(work, {slots, taken, before}, task);
        }
        if (thread_id() == BT_GROUP_SIZE - 1) {
            work.cells.tasks[index] = task;
        }
    }
}

bt_kernel bt_find_sources_kernel(void)
{
    return BT_KERNEL_OF(find_sources);
}
