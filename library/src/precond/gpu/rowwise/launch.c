#include "precond/gpu/rowwise/launch.h"

#include "schedule/gpu/grid.h"

rocsparse_status bt_launch_rowwise(const bt_queue *queue, const bt_rowwise_plan *plan, bt_type type,
                                   bt_handoff handoff, const bt_factor_call *call, bool is_fallback)
{
    const bt_rowwise_work work = {*call, *plan, plan->slices.count * call->batch, is_fallback};
    const bt_kernel_kind kind = bt_rowwise_kernel_kind(plan, call->block.dim);
    return bt_launch(queue,
                     BT_TYPED_KERNEL(bt_rowwise_kernel, type, (kind, handoff, call->block.dim)),
                     bt_ticket_groups(queue, work.waves, plan->levels), &work);
}
