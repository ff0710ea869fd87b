// The analysis for solves, step by step on the device.
#include "analysis/gpu/cells.h"
#include "analysis/gpu/repeats.h"

#include <stdlib.h>

typedef struct {
    const bt_queue *queue;
    const bt_pattern *pattern;
    bt_triangle triangle;
    bt_workspace space;
    bt_allocation view_memory;
} analysis;

static bool is_stored_by_rows(const analysis *run)
{
    return run->pattern->format == (run->triangle.transposed ? BT_CSC : BT_CSR);
}

static rocsparse_status sort_into_rows(analysis *run, bt_row_view *view)
{
    const bt_pattern *pattern = run->pattern;
    const int64_t items = pattern->entries + pattern->rows + 1;
    bt_view_work work = {
        .pattern = *pattern,
        .transposed = run->triangle.transposed,
        .position_bits = view->position_bits,
        .totals = run->space.totals,
    };
    BT_TRY(BT_ALLOCATE(&run->view_memory, BT_ARRAY(work.keys, pattern->entries),
                       BT_ARRAY(work.sorted, pattern->entries),
                       BT_ARRAY(work.starts, pattern->rows + 1),
                       BT_ARRAY(work.columns, pattern->entries)));
    BT_TRY(bt_launch_over(run->queue, bt_survey_entries_kernel(), items, &work));
    if (pattern->entries > 0) {
        BT_TRY(bt_sort_keys(run->queue, run->space.sort, work.keys, work.sorted, pattern->entries,
                            work.position_bits, work.position_bits + run->space.order.row_bits));
    }
    view->base = 0;
    view->starts = (bt_indices){work.starts, true};
    view->columns = (bt_indices){work.columns, false};
    view->keys = work.sorted;
    return bt_launch_over(run->queue, bt_compress_rows_kernel(), items, &work);
}

static rocsparse_status make_view(analysis *run, bt_row_view *view)
{
    const bt_pattern *pattern = run->pattern;
    *view = (bt_row_view){
        .rows = (int32_t)pattern->rows,
        .entries = pattern->entries,
        .upper = run->triangle.upper != run->triangle.transposed,
        .base = pattern->base,
        .starts = pattern->major,
        .columns = pattern->minor,
        .position_bits = bt_bits_for(pattern->entries),
    };
    return is_stored_by_rows(run) ? rocsparse_status_success : sort_into_rows(run, view);
}

static rocsparse_status find_levels(const analysis *run, const bt_solve_analysis *work,
                                    bt_plan_facts *facts)
{
    const int64_t rows = run->pattern->rows;
    bt_totals totals;
    BT_TRY(bt_fill_bytes(run->queue, work->layout.levels, 0xff, rows * sizeof(int32_t)));
    BT_TRY(bt_launch_over(run->queue, bt_find_levels_kernel(), rows, work));
    BT_TRY(bt_read_totals(run->queue, &run->space, &totals));
    if (totals.values[BT_TOTAL_MAY_REPEAT] != 0) {
        BT_TRY(bt_refuse_repeats(run->queue, &work->view, &run->space));
    }
    *facts = (bt_plan_facts){
        .rows = rows,
        .entries = run->pattern->entries,
        .dependencies = (int64_t)totals.values[BT_TOTAL_SIZE],
        .levels = (int64_t)totals.values[BT_TOTAL_LAST_LEVEL] + 1,
        .longest_row = (int64_t)totals.values[BT_TOTAL_LONGEST_ROW],
        .missing_diagonal = bt_first_row(&totals, BT_FIRST_MISSING),
    };
    return rocsparse_status_success;
}

static rocsparse_status build(analysis *run, bt_plan *plan)
{
    const bt_queue *queue = run->queue;
    const int64_t rows = run->pattern->rows;
    bt_workspace *space = &run->space;
    BT_TRY(
        bt_workspace_open(queue, rows, is_stored_by_rows(run) ? 0 : run->pattern->entries, space));
    bt_solve_analysis work = {
        .order = space->order,
        .layout.slot_bits = space->order.row_bits,
        .dependencies = space->eight_per_row,
        .slot_of = (int32_t *)space->eight_per_row + rows,
        .totals = space->totals,
    };
    BT_TRY(make_view(run, &work.view));
    BT_TRY(BT_ALLOCATE(&plan->row_memory, BT_ARRAY(work.layout.levels, rows),
                       BT_ARRAY(work.layout.slots, rows)));
    BT_TRY(find_levels(run, &work, &plan->facts));
    BT_TRY(bt_cut_slices(queue, space, plan->facts.levels, &plan->slices, &plan->slice_memory));
    BT_TRY(bt_launch_over(queue, bt_place_rows_kernel(), rows, &work));
    BT_TRY(bt_exclusive_sum(queue, space->sort, work.order.sums, rows));
    BT_TRY(BT_ALLOCATE(&plan->entry_memory,
                       BT_ARRAY(work.layout.entries, rows + plan->facts.dependencies)));
    BT_TRY(bt_launch_over(queue, bt_pack_entries_kernel(), rows, &work));
    plan->triangle = run->triangle;
    plan->layout = work.layout;
    BT_TRY(bt_plan_cells(queue, space, NULL, plan));
    plan->facts.bytes = plan->cell_memory.bytes + plan->row_memory.bytes +
                        plan->entry_memory.bytes + plan->slice_memory.bytes;
    return bt_synchronize(queue);
}

rocsparse_status bt_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                bt_triangle triangle, bt_plan **plan)
{
    // A row and a position share a word, whose sign bit stays clear for the searches.
    if (pattern->rows > INT32_MAX || bt_bits_for(pattern->entries) > 48 ||
        bt_bits_for(pattern->rows) + bt_bits_for(pattern->entries) > 63) {
        return bt_fail(rocsparse_status_invalid_size, "analysis: too many rows and entries");
    }
    bt_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_fail(rocsparse_status_memory_error, "analysis: no host memory for a plan");
    }
    analysis run = {.queue = queue, .pattern = pattern, .triangle = triangle};
    const rocsparse_status status = build(&run, made);
    bt_device_free(run.space.memory.memory);
    bt_device_free(run.view_memory.memory);
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_plan_destroy(made);
    }
    return status;
}

const bt_plan_facts *bt_plan_describe(const bt_plan *plan)
{
    return &plan->facts;
}

void bt_plan_destroy(bt_plan *plan)
{
    if (plan != NULL) {
        bt_device_free(plan->row_memory.memory);
        bt_device_free(plan->entry_memory.memory);
        bt_device_free(plan->cell_memory.memory);
        bt_device_free(plan->slice_memory.memory);
        free(plan);
    }
}
