#include "schedule/gpu/row_view.h"

#include "runtime/gpu/sort.h"

static rocsparse_status sort_into_rows(bt_arena *arena, bt_view_work work, bt_row_view *view)
{
    const bt_view_kernels kernels = bt_get_view_kernels();
    const int64_t rows = work.pattern.rows;
    const int64_t entries = work.pattern.entries;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.keys, entries), BT_ARRAY(work.sorted, entries),
                   BT_ARRAY(work.starts, rows + 1), BT_ARRAY(work.columns, entries)));
    BT_TRY(bt_launch_over(arena->queue, kernels.survey_entries, entries + rows, &work));
    BT_TRY(bt_sort_in(arena, work.keys, work.sorted, entries, work.position_bits,
                      work.position_bits + bt_bits_for(rows)));
    view->base = 0;
    view->starts = (bt_indices){work.starts, true};
    view->columns = (bt_indices){work.columns, false};
    view->keys = work.sorted;
    return bt_launch_over(arena->queue, kernels.compress_rows, entries + rows, &work);
}

// A row and a position share a word, whose sign bit stays clear for the searches.
rocsparse_status bt_check_view_size(const bt_pattern *pattern)
{
    const int position_bits = bt_bits_for(pattern->entries);
    if (pattern->rows > INT32_MAX || position_bits > 48 ||
        bt_bits_for(pattern->rows) + position_bits > 63) {
        return bt_fail(rocsparse_status_invalid_size, "analysis: too many rows and entries");
    }
    return rocsparse_status_success;
}

rocsparse_status bt_view_rows(bt_arena *arena, const bt_pattern *pattern, bool transposed,
                              bt_totals *totals, bt_row_view *view)
{
    BT_TRY(bt_check_view_size(pattern));
    const int position_bits = bt_bits_for(pattern->entries);
    *view = (bt_row_view){
        .rows = (int32_t)pattern->rows,
        .entries = pattern->entries,
        .base = pattern->base,
        .starts = pattern->major,
        .columns = pattern->minor,
        .position_bits = position_bits,
    };
    if (pattern->format == (transposed ? BT_CSC : BT_CSR)) {
        return rocsparse_status_success;
    }
    const bt_view_work work = {.pattern = *pattern,
                               .transposed = transposed,
                               .position_bits = position_bits,
                               .totals = totals};
    return sort_into_rows(arena, work, view);
}

rocsparse_status bt_refuse_repeats(bt_arena *arena, const bt_row_view *view, bt_totals *totals)
{
    const bt_view_kernels kernels = bt_get_view_kernels();
    const int64_t count = view->entries;
    bt_repeat_work work = {.view = *view, .column_bits = bt_bits_for(view->rows), .totals = totals};
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.keys, count), BT_ARRAY(work.sorted, count)));
    BT_TRY(bt_launch_over(arena->queue, kernels.key_by_row_and_column, count, &work));
    BT_TRY(bt_sort_in(arena, work.keys, work.sorted, count, 0, 2 * work.column_bits));
    BT_TRY(bt_launch_over(arena->queue, kernels.survey_repeats, count, &work));
    bt_totals found;
    return bt_read_totals(arena->queue, totals, &found);
}
