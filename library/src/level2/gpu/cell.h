// One workgroup solves a cell, with the values gathered from the caller's array.
#pragma once

#include "level2/gpu/cell_sums.h"
#include "level2/gpu/solve_row.h"

template <typename T>
BT_DEVICE void gather_item(held_item<T> &held, const bt_solve_work &work, int64_t instance,
                           const bt_solve_item &item)
{
    BT_UNROLL
    for (int i = 0; i < BT_ENTRIES_PER_LANE; i++) {
        const uint32_t position = item.positions[i];
        held.coefficient[i] =
            position != BT_NO_POSITION ? matrix_entry<T>(work, instance, position) : entry_of<T>{};
    }
    held.diagonal = item.diagonal != BT_NO_POSITION && reads_diagonal<T>(work)
                        ? matrix_entry<T>(work, instance, item.diagonal)
                        : identity<T>();
    held.value = item.duty.leads ? right_hand_side<T>(work, {instance, item.row, 0}) : T{};
    held.result = item.duty.leads ? item.slot : NO_RESULT;
}

template <typename T>
BT_DEVICE void prepare_round(held_cell<T> &cell, int round, entry_of<T> diagonal,
                             scalar_of<T> alpha, const bt_solve_item &item)
{
    held_item<T> &held = cell.items[round];
    const divisor<entry_of<T>> by = make_divisor(diagonal);
    held.inverse = computed_now(by.inverse);
    held.value = computed_now(choose(held.result != NO_RESULT, alpha * held.value, T{}));
    cell.scaled |= scaled_rows(by) << round * SIDE_OF<T>;
    widen_loop(cell, item);
    if (wave_any(scaled_rows(by) != 0)) {
        cell.doublings = ALL_DOUBLINGS;
    }
}

BT_DEVICE int32_t row_in(const bt_solve_work &work, const bt_task &task, int round)
{
    return work.layout.items[task.first_item + smaller(afresh(item_index(round)), task.items - 1)]
        .row;
}

BT_DEVICE int32_t row_to_blame(const bt_solve_work &work, const bt_task &task)
{
    return work.layout.items[task.first_item].row;
}

template <typename T>
BT_DEVICE void load_cell(held_cell<T> &cell, const bt_solve_work &work, const bt_task &task,
                         int64_t instance, scalar_of<T> alpha)
{
    const int first_thread = (int)wave_uniform(wave_id()) * wave_size();
    bt_solve_item items[CELL_ROUNDS<T>];
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        items[round] = load_item(work.layout.items, task, round);
    }
    have_values_ready<T>(work, instance);
    have_vector_ready<T>(work.x, instance);
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        gather_item(cell.items[round], work, instance, items[round]);
    }
    // Items are decoded while the values load, if there are registers for both.
    constexpr bool DECODES_EARLY = sizeof(T) <= sizeof(double);
    if (DECODES_EARLY) {
        decode_items(cell, items, task);
    }
    cell.scaled = 0;
    cell.doublings = TWO_ENTRIES;
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        if (round * BT_GROUP_SIZE + first_thread >= task.items) {
            break;
        }
        // The row is loaded again, which is rare and spares a register for each round.
        const entry_of<T> diagonal = cell.items[round].diagonal;
        const int32_t row = is_singular(diagonal) ? row_in(work, task, computed_now(round)) : 0;
        prepare_round(cell, round, nonzero_diagonal(work, instance, row, diagonal), alpha,
                      items[round]);
    }
    if (!DECODES_EARLY) {
        decode_items(cell, items, task);
    }
}

template <typename Protocol, typename T>
BT_DEVICE void finish_cell(const held_cell<T> &cell, const bt_solve_work &work, const bt_task &task,
                           int64_t instance)
{
    if (!work.one_cell) {
        release_published<Protocol>(false);
        BT_UNROLL
        for (int round = 0; round < CELL_ROUNDS<T>; round++) {
            if (afresh(cell.items[round].result) != NO_RESULT) {
                raise_flag<Protocol>(results_of<T>(work, instance), cell.items[round].result);
            }
        }
    }
    int32_t rows[CELL_ROUNDS<T>];
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        rows[round] = row_in(work, task, round);
    }
    have_vector_ready<T>(work.y, instance);
    BT_UNROLL
    for (int round = 0; round < CELL_ROUNDS<T>; round++) {
        if (afresh(cell.items[round].result) != NO_RESULT) {
            write_solution(work, {instance, rows[round], 0}, cell.items[round].value);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void solve_cell(const bt_solve_work &work, const bt_task &task, int64_t instance,
                          const channel<T> &results)
{
    held_cell<T> cell;
    cell.unknowns = first_shared_address();
    load_cell(cell, work, task, instance, alpha_of<Protocol, scalar_of<T>>(work));
    BT_UNROLL
    for (held_item<T> &held : cell.items) {
        held.result = computed_now(held.result != NO_RESULT ? locate<Protocol>(results, held.result)
                                                            : NO_RESULT);
    }
    if (thread_id() == 0) {
        store_shared_at(cell.unknowns, T{});
    }
    step_through<Protocol, true>(cell, results, work, task);
    finish_cell<Protocol>(cell, arguments_afresh(work), task, instance);
}
