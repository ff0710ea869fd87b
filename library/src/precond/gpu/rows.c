#include "precond/gpu/rows.h"

#include "schedule/gpu/levels.h"
#include "schedule/gpu/triangle.h"

// Unsorted rows may hide a worse fault, which a solve's analysis finds.
static rocsparse_status refuse_unsorted(bt_arena *arena, const bt_factor_rows *rows)
{
    bt_triangle_graph triangle;
    bt_triangle_facts facts;
    BT_TRY(bt_find_triangle(arena, &rows->pattern, (bt_triangle){0}, 1, rows->levels, &triangle,
                            &facts));
    return rocsparse_status_requires_sorted_storage;
}

static rocsparse_status start_survey(bt_arena *arena, bt_arena *plan_memory, bt_factor_rows *rows)
{
    const bt_queue *queue = arena->queue;
    const bt_row_kernels kernels = bt_get_row_kernels();
    const int64_t count = rows->pattern.rows;
    const int64_t entries = rows->pattern.entries;
    BT_TRY(bt_totals_open(arena, &rows->totals));
    BT_TRY(BT_TAKE(plan_memory, BT_ARRAY(rows->columns, entries)));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(rows->rows, count), BT_ARRAY(rows->levels, count),
                   BT_ARRAY(rows->nodes, count), BT_ARRAY(rows->row_of, entries),
                   BT_ARRAY(rows->mirrors, rows->hermitian ? 0 : entries)));
    BT_TRY(bt_launch_over(queue, kernels.survey_rows, count, rows));
    BT_TRY(bt_launch_over(queue, kernels.survey_mirrors, rows->hermitian ? 0 : entries, rows));
    const bt_graph graph = {.node_count = (int32_t)count,
                            .nodes = rows->nodes,
                            .needs = rows->columns,
                            .needs_per_term = 1,
                            .levels = rows->levels};
    return bt_start_finding_levels(queue, &graph, rows->totals);
}

rocsparse_status bt_check_factor_rows(bt_arena *arena, bt_arena *plan_memory, bt_factor_rows *rows,
                                      bt_triangle_facts *lower, int64_t *longest_row)
{
    BT_TRY(bt_check_view_size(&rows->pattern));
    BT_TRY(start_survey(arena, plan_memory, rows));
    bt_totals totals = {0};
    const rocsparse_status status = bt_read_totals(arena->queue, rows->totals, &totals);
    BT_TRY(totals.maxima[BT_HAS_UNSORTED_ROW] != 0 ? refuse_unsorted(arena, rows) : status);
    if (rows->hermitian || totals.maxima[BT_LACKS_MIRROR] != 0) {
        rows->mirrors = NULL;
    }
    *lower = (bt_triangle_facts){
        .rows = rows->pattern.rows,
        .entries = rows->pattern.entries,
        .dependencies = (int64_t)totals.sums[BT_LOWER_ENTRIES],
        .levels = (int64_t)totals.last_level + 1,
        .longest_row = (int64_t)totals.maxima[BT_MOST_LOWER],
        .missing_diagonal = bt_first_row(&totals, BT_FIRST_WITHOUT_DIAGONAL),
    };
    *longest_row = (int64_t)totals.maxima[BT_MOST_LENGTH];
    return rocsparse_status_success;
}
