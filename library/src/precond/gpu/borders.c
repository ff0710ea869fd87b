#include "precond/gpu/borders.h"

#include "common/gpu/grid.h"
#include "common/gpu/protocol.h"

// The diagonal blocks and, if any is wanted, the edges: never more than the matrix has.
static int64_t shadow_blocks(const bt_factor_plan *plan, bt_factor_kind kind)
{
    const int64_t edges = plan->borders.shares_edges ? plan->facts.dependencies : 0;
    return plan->facts.rows + (kind == BT_ILU0 ? 2 * edges : edges);
}

static size_t line_bytes(const bt_values *values)
{
    return values->block_dim * bt_type_bytes(values->type);
}

static bt_scratch_sizes shadow_sizes(const bt_factor_plan *plan, const bt_factor_args *args)
{
    const size_t blocks = (size_t)shadow_blocks(plan, args->kind) * args->batch;
    return (bt_scratch_sizes){.result_bytes =
                                  blocks * args->values.block_dim * line_bytes(&args->values)};
}

bool bt_borders_serve(const bt_device *device, const bt_factor_plan *plan,
                      const bt_factor_args *args, size_t limit)
{
    const bool fits = bt_scratch_bytes(shadow_sizes(plan, args)) <= limit;
    return plan->borders.slices.count > 0 && args->kind != BT_ILDLT0 &&
           line_bytes(&args->values) <= BT_LONGEST_BORDER_LINE &&
           bt_choose_handoff(device->handoff, fits) == BT_HANDOFF_VALUE;
}

rocsparse_status bt_factor_borders(const bt_queue *queue, const bt_factor_plan *plan,
                                   const bt_factor_args *args, const bt_call_start *start,
                                   bt_factor_work *work)
{
    const bt_values *values = &args->values;
    const int64_t slices = plan->borders.slices.count;
    work->borders = plan->borders;
    work->entries = shadow_blocks(plan, args->kind);
    work->items = bt_groups_for_waves(&queue->device, slices) * args->batch;
    BT_TRY(bt_scratch_reset(queue, args->scratch, shadow_sizes(plan, args), BT_HANDOFF_VALUE, start,
                            &work->scratch));
    bt_kernel kernel = BT_TYPED_KERNEL(bt_border_factor_kernel, values->type,
                                       (values->block_dim, args->kind != BT_ILU0));
    const size_t line = line_bytes(values);
    kernel.shared_bytes =
        BT_GROUP_SIZE * (BT_STAGED_LINE_BYTES(line) + line + sizeof(bt_border_home));
    return bt_launch(queue, kernel,
                     bt_ticket_groups(&queue->device, slices * args->batch, plan->facts.levels),
                     work);
}
