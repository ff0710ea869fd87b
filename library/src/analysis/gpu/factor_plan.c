// The analysis for factorizations, step by step on the device.
#include "analysis/gpu/borders.h"
#include "analysis/gpu/flow.h"
#include "analysis/gpu/parts.h"

#include <stdlib.h>

static rocsparse_status match_entries(const bt_queue *queue, bt_factor_analysis *work,
                                      bt_allocation *counts, bt_factor_plan *plan)
{
    const int64_t entries = work->pattern.entries;
    if (!bt_flow_is_possible(&queue->device, &plan->facts, work->tile_side)) {
        return bt_launch_over(queue, bt_match_entries_kernel(), entries, work);
    }
    bt_sort_space sort;
    BT_TRY(bt_sort_space_bytes(entries + 1, &sort.bytes));
    BT_TRY(BT_ALLOCATE(counts, BT_ARRAY(work->term_starts, entries + 1),
                       {(void *)&sort.memory, sort.bytes}));
    BT_TRY(bt_launch_over(queue, bt_match_entries_kernel(), entries, work));
    return bt_plan_flow(queue, work, sort, plan);
}

static rocsparse_status build(const bt_queue *queue, bt_factor_analysis *work, int strips,
                              bt_workspace *space, bt_factor_plan *plan)
{
    const int64_t rows = work->pattern.rows;
    bt_factor_layout *layout = &work->layout;
    BT_TRY(bt_workspace_open(queue, rows, 0, space));
    BT_TRY(BT_ALLOCATE(&plan->row_memory, BT_ARRAY(layout->rows, rows),
                       BT_ARRAY(layout->order, rows),
                       BT_ARRAY(layout->columns, work->pattern.entries)));
    space->order.factor_rows = layout->rows;
    space->order.strips = strips;
    work->order = space->order;
    work->match_starts = space->eight_per_row;
    work->totals = space->totals;

    bt_totals totals;
    BT_TRY(bt_launch_over(queue, bt_survey_factor_rows_kernel(), rows, work));
    BT_TRY(bt_read_totals(queue, space, &totals));
    // Reused levels may be those of another pattern, whose counts must size nothing.
    plan->facts.dependencies = (int64_t)totals.values[BT_TOTAL_LOWER];
    plan->facts.missing_diagonal = bt_first_row(&totals, BT_FIRST_MISSING);
    // The kernel numbers a row's scalar columns, and its parts, with an int.
    const int64_t tiles = (int64_t)totals.values[BT_TOTAL_LONGEST_ROW] * strips;
    if (tiles > INT32_MAX / 2 / (strips > work->tile_side ? strips : work->tile_side)) {
        return bt_fail(rocsparse_status_invalid_size, "analysis: a row is too long to factorize");
    }
    BT_TRY(bt_cut_slices(queue, space, plan->facts.levels, &plan->slices, &plan->slice_memory));
    BT_TRY(bt_stagger_parts(queue, &space->order, &plan->facts, plan->slices));

    const size_t match_bytes = totals.values[BT_TOTAL_SIZE];
    BT_TRY(BT_ALLOCATE(&plan->match_memory, BT_ARRAY(layout->matches, match_bytes)));
    BT_TRY(bt_fill_bytes(queue, layout->matches, BT_MATCH_NONE, match_bytes));
    BT_TRY(bt_exclusive_sum(queue, space->sort, work->match_starts, rows));
    BT_TRY(bt_launch_over(queue, bt_place_factor_rows_kernel(), rows, work));
    plan->layout = *layout;
    return bt_plan_borders(queue, work, space, plan);
}

rocsparse_status bt_factor_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                       const bt_plan *lower, bool hermitian, int block_dim,
                                       bt_factor_plan **plan)
{
    if (lower->facts.rows != pattern->rows || lower->facts.entries != pattern->entries) {
        return bt_fail(rocsparse_status_invalid_value,
                       "analysis: the levels are those of another pattern");
    }
    bt_factor_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_fail(rocsparse_status_memory_error, "analysis: no host memory for a plan");
    }
    made->facts = lower->facts;
    bt_factor_analysis work = {
        .pattern = *pattern,
        .hermitian = hermitian,
        .tile_side = bt_tile_side(block_dim),
        .levels = lower->layout.levels,
    };
    bt_workspace space = {0};
    bt_allocation counts = {0};
    rocsparse_status status = build(queue, &work, bt_strip_count(block_dim), &space, made);
    if (status == rocsparse_status_success) {
        status = match_entries(queue, &work, &counts, made);
    }
    if (status == rocsparse_status_success) {
        status = bt_synchronize(queue);
    }
    bt_device_free(counts.memory);
    bt_device_free(space.memory.memory);
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_factor_plan_destroy(made);
    }
    return status;
}

void bt_factor_plan_destroy(bt_factor_plan *plan)
{
    if (plan != NULL) {
        bt_plan_destroy(plan->nodes);
        bt_device_free(plan->row_memory.memory);
        bt_device_free(plan->match_memory.memory);
        bt_device_free(plan->slice_memory.memory);
        bt_free_borders(&plan->border_memory);
        free(plan);
    }
}
