#include "precond/gpu/rows.h"

rocsparse_status bt_check_factor_rows(bt_arena *arena, bt_arena *plan_memory, bt_factor_rows *rows,
                                      bt_triangle_facts *lower, int64_t *longest_row)
{
    const bt_queue *queue = arena->queue;
    const bt_row_kernels kernels = bt_get_row_kernels();
    const int64_t entries = rows->pattern.entries;
    BT_TRY(bt_totals_open(arena, &rows->totals));
    BT_TRY(BT_TAKE(plan_memory, BT_ARRAY(rows->columns, entries)));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(rows->rows, rows->pattern.rows), BT_ARRAY(rows->row_of, entries),
                   BT_ARRAY(rows->mirrors, rows->hermitian ? 0 : entries)));
    BT_TRY(bt_launch_over(queue, kernels.survey_rows, rows->pattern.rows, rows));
    BT_TRY(bt_launch_over(queue, kernels.survey_mirrors, rows->hermitian ? 0 : entries, rows));

    bt_totals totals;
    BT_TRY(bt_read_totals(queue, rows->totals, &totals));
    if (bt_first_row(&totals, BT_FIRST_UNSORTED) != BT_NO_PIVOT) {
        return rocsparse_status_requires_sorted_storage;
    }
    const uint32_t misplaced = bt_first_row(&totals, BT_FIRST_MISPLACED);
    if (misplaced != BT_NO_PIVOT) {
        return bt_fail(rocsparse_status_invalid_value,
                       "analysis: row %u (counted from 0) differs from the pattern whose analysis "
                       "is being reused",
                       misplaced);
    }
    if (rows->hermitian || totals.maxima[BT_LACKS_MIRROR] != 0) {
        rows->mirrors = NULL;
    }
    // Reused levels may be those of another pattern, whose counts must size nothing.
    lower->dependencies = (int64_t)totals.sums[BT_LOWER_ENTRIES];
    lower->longest_row = (int64_t)totals.maxima[BT_MOST_LOWER];
    lower->missing_diagonal = bt_first_row(&totals, BT_FIRST_WITHOUT_DIAGONAL);
    *longest_row = (int64_t)totals.maxima[BT_MOST_LENGTH];
    return rocsparse_status_success;
}
