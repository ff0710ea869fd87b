// Chooses a factorization's protocol and kernel.
#include "common/gpu/grid.h"
#include "common/gpu/protocol.h"
#include "precond/gpu/borders.h"
#include "precond/gpu/flow_kernels.h"

// The largest buffer with a shadow: some callers keep the size in an int, and may round it up.
enum { SHADOW_LIMIT = INT32_MAX - (1 << 20) };

// The work is in place, so a value can be its own flag only in a shadow of the values.
static bt_scratch_sizes shadow_sizes(const bt_shape *shape)
{
    const size_t values =
        (size_t)shape->entries * shape->batch * shape->block_dim * shape->block_dim;
    return (bt_scratch_sizes){.result_bytes = values * bt_type_bytes(shape->type)};
}

static bt_scratch_sizes flag_sizes(const bt_shape *shape)
{
    const size_t strips = bt_strip_count(shape->block_dim);
    return (bt_scratch_sizes){.flag_bytes =
                                  (size_t)shape->entries * shape->batch * strips * strips};
}

// A buffer also serves every smaller type and batch, which may have a shadow where this has none.
size_t bt_factor_scratch_bytes(const bt_shape *shape)
{
    const size_t whole_shadow = bt_scratch_bytes(shadow_sizes(shape));
    const size_t shadow = whole_shadow < SHADOW_LIMIT ? whole_shadow : SHADOW_LIMIT;
    const size_t flags = bt_scratch_bytes(flag_sizes(shape));
    return shadow > flags ? shadow : flags;
}

static rocsparse_status launch_flow(const bt_queue *queue, const bt_factor_plan *plan, bt_type type,
                                    const bt_factor_work *panels)
{
    const bt_plan *nodes = plan->nodes;
    const bool by_cells = nodes->cells.task_count > 0;
    const bt_flow_work work = {
        .slots = nodes->layout.slots,
        .slices = nodes->slices.slices,
        .cells = nodes->cells,
        .flow = plan->flow,
        .scratch = panels->scratch,
        .pivots = panels->pivots,
        .values = panels->values,
        .diagonal = panels->diagonal,
        .entries = panels->entries,
        .items = by_cells ? nodes->cells.task_count : nodes->slices.count,
        .panel_items = panels->items,
        .kind = panels->kind,
        .boost = panels->boost,
    };
    bt_kernel kernel = BT_TYPED_KERNEL(bt_flow_kernel, type, (by_cells));
    if (by_cells) {
        kernel.shared_bytes =
            bt_cell_bytes(nodes->cells.largest, BT_OPERANDS_PER_LANE, bt_type_bytes(type));
    }
    BT_TRY(bt_launch(queue, kernel,
                     by_cells ? bt_cell_groups(&queue->device, work.items)
                              : bt_ticket_groups(&queue->device, work.items, nodes->facts.levels),
                     &work));
    return bt_launch_over(queue, BT_TYPED_KERNEL(bt_flow_outcome_kernel, type, ()), work.entries,
                          &work);
}

rocsparse_status bt_factor(const bt_queue *queue, const bt_factor_plan *plan,
                           const bt_factor_args *args)
{
    if (args->batch > INT32_MAX) {
        return bt_fail(rocsparse_status_invalid_size, "factorization: too many instances");
    }
    const bt_values *values = &args->values;
    const bt_plan_facts *facts = &plan->facts;
    const bt_shape shape = {values->type,      facts->rows, facts->entries,
                            values->block_dim, 1,           args->batch};
    const bt_scratch_sizes shadow = shadow_sizes(&shape);
    const bt_handoff handoff =
        bt_choose_handoff(queue->device.handoff, bt_scratch_bytes(shadow) <= SHADOW_LIMIT);
    const bool flows = plan->nodes != NULL && handoff == BT_HANDOFF_VALUE && args->batch == 1;
    bt_scratch_sizes sizes = handoff == BT_HANDOFF_VALUE ? shadow : flag_sizes(&shape);
    if (flows) {
        sizes.result_bytes = plan->nodes->facts.rows * bt_type_bytes(values->type);
    }
    const bt_call_start start = {
        .scalars = {[BT_NEAR_TOLERANCE] = args->near_tolerance,
                    [BT_BOOST_TOLERANCE] = args->boost ? args->boost_tolerance : (bt_scalar){0},
                    [BT_BOOST_VALUE] = args->boost ? args->boost_value : (bt_scalar){0}},
        .pivots = args->pivots,
        .batch = args->batch,
        .missing_diagonal = facts->missing_diagonal,
    };
    bt_factor_work work = {
        .layout = plan->layout,
        .slices = plan->slices.slices,
        .pivots = args->pivots,
        .values = values->data,
        .values_stride = values->batch_stride,
        .diagonal = args->kind == BT_ILDLT0 ? args->diagonal : NULL,
        .entries = facts->entries,
        .items = plan->slices.count * args->batch,
        .block = bt_block_form_of(values->block_dim, values->column_major_blocks),
        .rows = (int32_t)facts->rows,
        .batch = (int32_t)args->batch,
        .kind = args->kind,
        .boost = args->boost,
    };
    if (bt_borders_serve(&queue->device, plan, args, SHADOW_LIMIT)) {
        return bt_factor_borders(queue, plan, args, &start, &work);
    }
    BT_TRY(bt_scratch_reset(queue, args->scratch, sizes, handoff, &start, &work.scratch));
    if (flows) {
        BT_TRY(launch_flow(queue, plan, values->type, &work));
    }
    const bool few_pivots = facts->longest_row <= BT_FEW_PIVOTS;
    return bt_launch(
        queue,
        BT_TYPED_KERNEL(bt_factor_kernel, values->type, (handoff, values->block_dim, few_pivots)),
        bt_ticket_groups(&queue->device, work.items, facts->levels), &work);
}
