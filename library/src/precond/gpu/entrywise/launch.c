#include "precond/gpu/entrywise/launch.h"

#include "schedule/gpu/grid.h"

rocsparse_status bt_launch_entrywise(const bt_queue *queue, const bt_entrywise_plan *plan,
                                     bt_type type, const bt_factor_call *call,
                                     bt_kernel_kind fallback)
{
    const bt_entrywise_work work = {*call, *plan, fallback};
    const bool has_cells = plan->cells.task_count > 0;
    bt_kernel kernel = BT_TYPED_KERNEL(bt_entrywise_kernel, type, (has_cells));
    int64_t groups = bt_ticket_groups(queue, plan->slices.count, plan->levels);
    if (has_cells) {
        kernel.shared_bytes =
            bt_cell_bytes(plan->cells.most_items, BT_OPERANDS_PER_LANE, bt_type_bytes(type));
        groups = bt_cell_groups(&queue->device, plan->cells.task_count);
    }
    BT_TRY(bt_launch(queue, kernel, groups, &work));
    return bt_launch_over(queue, BT_TYPED_KERNEL(bt_outcome_kernel, type, ()), plan->entries,
                          &work);
}
