#include "precond/gpu/rowwise/launch.h"

#include "schedule/gpu/grid.h"

// A scalar row goes through its pivots in turn, so where long rows abound they start about as many
// levels ahead as they have pivots. A lone hub does not count.
static int64_t groups_for(const bt_queue *queue, const bt_rowwise_work *work)
{
    bt_run_ahead ahead = bt_usual_run_ahead(queue);
    const double mean_length = (double)work->plan.entries / work->call.rows;
    if (work->call.block.dim == 1) {
        ahead.levels = fmax(ahead.levels, fmin((double)work->plan.most_pivots, 4 * mean_length));
    }
    return bt_groups_ahead(queue, work->waves, work->plan.levels, ahead);
}

rocsparse_status bt_launch_rowwise(const bt_queue *queue, const bt_rowwise_plan *plan, bt_type type,
                                   bt_handoff handoff, const bt_factor_call *call, bool is_fallback)
{
    const bt_rowwise_work work = {*call, *plan, plan->slices.count * call->batch, is_fallback};
    const bt_kernel_kind kind = bt_rowwise_kernel_kind(plan, call->block.dim);
    return bt_launch(queue,
                     BT_TYPED_KERNEL(bt_rowwise_kernel, type, (kind, handoff, call->block.dim)),
                     groups_for(queue, &work), &work);
}
