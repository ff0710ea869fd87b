// The solve for scalar entries and one right-hand side, by cells and, between them, slices.
#include "level2/gpu/cell.h"
#include "level2/gpu/slice.h"

template <typename Protocol, typename T>
BT_CROWDED_KERNEL(1)
solve_cells(bt_solve_work arguments)
{
    if (arguments.alone) {
        start_pivots(arguments.pivots, arguments.missing_diagonal);
    }
    const int wave = (int)wave_uniform(wave_id());
    for (int64_t round = 0;; round++) {
        const bt_solve_work &work = arguments_afresh(arguments);
        int64_t item = work.alone ? round : take_ticket(&work.scratch.header->ticket);
        if (item >= work.items) {
            return;
        }
        const int64_t instance = take_digit(item, work.batch);
        const bt_task task = work.cells.tasks[item];
        if (task.lanes > 0) {
            solve_cell<Protocol>(work, task, instance, results_of<T>(work, instance));
        } else if (wave < task.slices) {
            solve_slice<Protocol>(work, task.first + wave, instance, results_of<T>(work, instance));
        }
    }
}

bt_kernel BT_TYPED(bt_cell_solve_kernel)(bt_handoff handoff)
{
    return BT_KERNEL_FOR(handoff, solve_cells, BT_VALUE);
}
