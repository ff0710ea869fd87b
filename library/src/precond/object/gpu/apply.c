// The launches of an apply's plan.
#include "precond/object/gpu/plan.h"

#include "schedule/gpu/grid.h"

rocsparse_status bt_apply_refresh(const bt_queue *queue, const bt_apply_plan *plan)
{
    const bt_apply_spec *spec = &plan->spec;
    bt_refresh_work work = {.input_rows = spec->input_rows,
                            .output_rows = spec->output_rows,
                            .plain = plan->plain.layout,
                            .merged = plan->merged.layout,
                            .merging = plan->merging,
                            .may_merge = plan->may_merge,
                            .compact = plan->kernel == BT_COMPACT_SLICES};
    for (int k = 0; k < spec->count; k++) {
        const bt_triangular_factor *factor = &spec->factors[k];
        work.factors[k] = (bt_factor_values){factor->values, factor->conjugate, factor->diagonal};
    }
    if (plan->may_merge != NULL) {
        BT_TRY(bt_launch_over(queue, BT_TYPED_KERNEL(bt_inner_coefficients_kernel, spec->type, ()),
                              plan->merging.inner_count + 1, &work));
        BT_TRY(bt_launch_over(queue, BT_TYPED_KERNEL(bt_weights_kernel, spec->type, ()),
                              (int64_t)plan->merging.node_count * queue->device.wave_size, &work));
    }
    const bt_packed_layout *likely = plan->may_merge != NULL ? &work.merged : &work.plain;
    return bt_launch_over(queue, BT_TYPED_KERNEL(bt_coefficients_kernel, spec->type, ()),
                          (int64_t)likely->slice_count * queue->device.wave_size, &work);
}

static int64_t groups_for(const bt_queue *queue, const bt_apply_plan *plan, int64_t vectors)
{
    if (plan->kernel == BT_PACKED_CELLS) {
        return bt_cell_groups(&queue->device, plan->cells.task_count * vectors);
    }
    const bt_packed_graph *graph = plan->may_merge != NULL ? &plan->merged : &plan->plain;
    const bt_costs *costs = &queue->options.costs;
    return bt_groups_ahead(queue, graph->layout.slice_count * vectors, graph->levels,
                           (bt_run_ahead){costs->packed_ahead, costs->packed_groups});
}

rocsparse_status bt_apply(const bt_queue *queue, const bt_apply_plan *plan, bt_vectors vectors)
{
    const bt_type type = plan->spec.type;
    const int64_t value_bytes = (int64_t)bt_type_bytes(type);
    bt_kernel kernel = BT_TYPED_KERNEL(bt_apply_sums_kernel, type, (plan->kernel));
    if (plan->kernel == BT_PACKED_CELLS) {
        kernel.shared_bytes =
            bt_cell_bytes(plan->cells.most_items, BT_ENTRIES_PER_LANE, value_bytes);
    }
    bt_apply_work work = {.layout =
                              plan->may_merge != NULL ? plan->merged.layout : plan->plain.layout,
                          .unmerged = plan->plain.layout,
                          .may_merge = plan->may_merge,
                          .cells = plan->cells,
                          .vectors = vectors};
    for (int64_t first = 0; first < vectors.count; first += plan->instances) {
        const int64_t left = vectors.count - first;
        work.vectors.r = (const char *)vectors.r + first * vectors.r_stride * value_bytes;
        work.vectors.z = (char *)vectors.z + first * vectors.z_stride * value_bytes;
        work.vectors.count = left < plan->instances ? left : plan->instances;
        BT_TRY(bt_launch(queue, kernel, groups_for(queue, plan, work.vectors.count), &work));
    }
    return rocsparse_status_success;
}
