// The solve for scalar entries and one right-hand side, by supernodes and, between them, slices.
#include "level2/gpu/slice.h"

constexpr int ROWS = BT_SUPERNODE_ROWS;
constexpr int ROW_LANES = BT_GROUP_SIZE / ROWS;
constexpr int PITCH = ROWS + 1; // a row of the triangle then meets every bank

// The terms that a lane holds at once. Double complex ones take twice the registers.
template <typename T>
constexpr int TERMS = BT_SUPERNODE_ROUND / ROW_LANES / (sizeof(T) > sizeof(double) ? 2 : 1);

// What the workgroup leaves in shared memory for the wave that substitutes. Rows and columns count
// from the supernode's first slot, and the row runs fastest.
template <typename T>
struct shared_supernode {
    T *triangle;       // by column; undefined where there is no entry
    uint64_t *columns; // for each row, a bit for each of its entries in the triangle
    T *sums;           // by lane of the row: its share of the terms from earlier tasks
};

template <typename T>
BT_DEVICE void load_entries(uint64_t (&entries)[TERMS<T>], const bt_solve_work &work,
                            const bt_slot_row &slot, int first)
{
    have_ready(work.layout.entries);
    BT_UNROLL
    for (int i = 0; i < TERMS<T>; i++) {
        const uint32_t term = first + i * ROW_LANES;
        entries[i] = term < (uint32_t)slot.dependencies ? work.layout.entries[slot.start + 1 + term]
                                                        : BT_NO_ENTRY;
    }
}

// All later supernodes need the results that come next, and their polls would delay them. So until
// its last round, a wave that must wait polls only for the latest.
template <typename Protocol, typename T>
BT_DEVICE void wait_at_gate(const channel<T> &results, inbox<T, TERMS<T>, 1> &box, int row)
{
    poll<Protocol>(results, box);
    receive<Protocol>(results, box);
    if (!wave_any(box.due != 0)) {
        return;
    }
    int latest = 0;
    BT_UNROLL
    for (int i = 0; i < TERMS<T>; i++) {
        latest = box.due >> i & 1 ? larger(latest, (int)box.at[i]) : latest;
    }
    latest = wave_max(latest);
    inbox<T, 1, 1> gate;
    open_inbox(gate);
    expect(gate, 0, lane_id() == 0, latest, latest);
    wait_for<Protocol>(results, gate, row);
}

// Each row has ROW_LANES lanes, which sum its terms from earlier tasks, and put the others into the
// triangle. The first round is the one that is not full, so the last has all the nearest terms.
template <typename Protocol, typename T>
BT_DEVICE void gather_terms(const shared_supernode<T> &shared, const bt_solve_work &work,
                            const bt_supernode_task &task, int64_t instance)
{
    constexpr int ROUND = TERMS<T> * ROW_LANES;
    const channel<T> results = results_of<T>(work, instance);
    const int member = thread_id() / ROW_LANES;
    const int lane = thread_id() % ROW_LANES;
    const bt_slot_row slot =
        member < task.rows ? work.layout.slots[task.first + member] : bt_slot_row{};
    if (lane == 0) {
        shared.columns[member] = 0;
    }
    wave_barrier();
    int rounds = (int)wave_uniform(wave_max((slot.dependencies + ROUND - 1) / ROUND));
    int first = slot.dependencies - rounds * ROUND + lane;
    uint64_t entries[TERMS<T>];
    load_entries<T>(entries, work, slot, first);
    T sum = {};
    for (; rounds > 0; rounds--) {
        T coefficients[TERMS<T>];
        int32_t columns[TERMS<T>];
        inbox<T, TERMS<T>, 1> solved;
        open_inbox(solved);
        have_values_ready<T>(work, instance);
        BT_UNROLL
        for (int i = 0; i < TERMS<T>; i++) {
            const bool present = entries[i] != BT_NO_ENTRY;
            const int32_t result = (int32_t)slot_in(work, entries[i]);
            coefficients[i] =
                present ? matrix_value<T>(work, instance, position_in(work, entries[i])) : T{};
            columns[i] = present ? result - task.first : -1;
            expect(solved, i, present && result < task.first, result, result);
        }
        first += ROUND;
        load_entries<T>(entries, work, slot, first);
        if (rounds > 1) {
            wait_at_gate<Protocol>(results, solved, slot.row);
        }
        uint32_t inside = 0;
        BT_UNROLL
        for (int i = 0; i < TERMS<T>; i++) {
            if (columns[i] >= 0) {
                shared.triangle[columns[i] * PITCH + member] = coefficients[i];
                coefficients[i] = T{};
                inside |= 1U << columns[i];
            }
        }
        if (inside != 0) {
            shared_add(shared.columns + member, (uint64_t)inside);
        }
        wait_for<Protocol>(results, solved, slot.row);
        T other_sum = {}; // halves the chain after the wait
        BT_UNROLL
        for (int i = 0; i < TERMS<T>; i += 2) {
            sum = add_product(sum, -coefficients[i], solved.value[i][0]);
            other_sum = add_product(other_sum, -coefficients[i + 1], solved.value[i + 1][0]);
        }
        sum = sum + other_sum;
    }
    shared.sums[lane * PITCH + member] = sum;
}

// A lane's sum is final from its own step on. Steps come a few at a time, with no branch between.
template <typename T>
BT_DEVICE T substitute(const shared_supernode<T> &shared, int steps, T sum, const divisor<T> &by)
{
    constexpr int AT_ONCE = 4;
    const int row = lane_id() % ROWS;
    const uint32_t columns = (uint32_t)shared.columns[row];
    T shares[ROW_LANES];
    BT_UNROLL
    for (int lane = 0; lane < ROW_LANES; lane++) {
        shares[lane] = shared.sums[lane * PITCH + row];
    }
    static_assert(ROW_LANES == 8, "summed as a tree");
    sum = (sum + (shares[0] + shares[1]) + (shares[2] + shares[3])) +
          ((shares[4] + shares[5]) + (shares[6] + shares[7]));
    BT_UNROLL
    for (int column = 0; column < ROWS; column++) {
        if (column % AT_ONCE == 0 && column >= steps) {
            break;
        }
        const T coefficient = shared.triangle[column * PITCH + row];
        const T solved = wave_read(times_inverse(sum, by), column);
        sum = choose(columns >> column & 1, add_product(sum, -coefficient, solved), sum);
    }
    return times_inverse(sum, by);
}

template <typename Protocol, typename T>
BT_DEVICE void solve_supernode(const bt_solve_work &work, const bt_supernode_task &task,
                               int64_t instance)
{
    BT_SHARED(T, triangle, (ROWS * PITCH));
    BT_SHARED(uint64_t, columns, ROWS);
    BT_SHARED(T, sums, (ROW_LANES * PITCH));
    const shared_supernode<T> shared = {triangle, columns, sums};
    const bool leads = thread_id() < task.rows;
    const int32_t result = task.first + thread_id();
    const bt_slot_row slot = leads ? work.layout.slots[result] : bt_slot_row{};
    const T right_side = leads ? right_hand_side<T>(work, {instance, slot.row, 0}) : T{};
    const uint64_t entry =
        leads && !work.unit_diagonal ? work.layout.entries[slot.start] : BT_NO_ENTRY;
    const T diagonal = entry != BT_NO_ENTRY
                           ? matrix_value<T>(work, instance, position_in(work, entry))
                           : number<T>(1);
    divisor<T> by = make_divisor(nonzero_diagonal(work, instance, slot.row, diagonal));
    by.inverse = computed_now(by.inverse);
    const T start = computed_now(alpha_of<Protocol, T>(work) * right_side);

    gather_terms<Protocol>(shared, work, task, instance);
    group_barrier(); // the next ticket's barriers keep the memory until it is read
    if (wave_uniform(wave_id()) != 0) {
        return;
    }
    const T solved = substitute(shared, task.steps, start, by);
    const channel<T> results = results_of<T>(work, instance);
    if (leads) {
        publish<Protocol>(results, result, solved);
    }
    announce<Protocol>(results, result, leads);
    if (leads) {
        write_solution(work, {instance, slot.row, 0}, solved);
    }
    wave_barrier(); // or this end is merged with a slice's, and the instruction checks lose track
}

template <typename Protocol, typename T>
BT_CROWDED_KERNEL(1)
solve_supernodes(bt_solve_work arguments)
{
    const int wave = (int)wave_uniform(wave_id());
    for (;;) {
        const bt_solve_work &work = arguments_afresh(arguments);
        int64_t index = take_ticket(&work.scratch.header->ticket);
        if (index >= work.tickets) {
            return;
        }
        const int64_t instance = take_digit(index, work.batch);
        const bt_supernode_task task = work.supernode_tasks[index];
        if (task.rows > 0) {
            solve_supernode<Protocol, T>(work, task, instance);
        } else if (wave < task.slices) {
            have_values_ready<T>(work, instance);
            have_ready(work.layout.entries);
            solve_slice<Protocol>(work, task.first + wave, instance, results_of<T>(work, instance));
        }
    }
}

bt_kernel BT_TYPED(bt_supernode_solve_kernel)(bt_handoff handoff)
{
    return BT_KERNEL_FOR(handoff, solve_supernodes, BT_VALUE);
}
