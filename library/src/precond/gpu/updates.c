#include "precond/gpu/updates.h"

#include "runtime/gpu/sort.h"

rocsparse_status bt_updates_open(bt_arena *arena, const bt_factor_rows *rows, bt_updates *updates)
{
    *updates = (bt_updates){.rows = *rows};
    // A symmetric pattern is its own transpose, with the values at the mirror images.
    const bool is_own_transpose = rows->hermitian || rows->mirrors != NULL;
    BT_TRY(
        bt_view_rows(arena, &rows->pattern, !is_own_transpose, rows->totals, &updates->by_columns));
    if (rows->mirrors != NULL) {
        updates->by_columns.keys = rows->mirrors;
    }
    return rocsparse_status_success;
}

rocsparse_status bt_count_updates(bt_arena *arena, bt_updates *updates)
{
    const int64_t entries = updates->rows.pattern.entries;
    bt_totals totals;
    BT_TRY(bt_totals_open(arena, &updates->totals));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(updates->starts, entries + 1)));
    BT_TRY(
        bt_launch_over(arena->queue, bt_get_update_kernels().survey_updates, entries + 1, updates));
    BT_TRY(bt_sum_in(arena, updates->starts, entries + 1));
    BT_TRY(bt_read_totals(arena->queue, updates->totals, &totals));
    updates->count = (int64_t)totals.sums[BT_UPDATES];
    updates->lower_count = (int64_t)totals.sums[BT_LOWER_UPDATES];
    updates->updated_entries = (int64_t)totals.sums[BT_UPDATED_ENTRIES];
    updates->follow_row_levels = totals.maxima[BT_ANY_LATE_PIVOT] == 0;
    return rocsparse_status_success;
}

rocsparse_status bt_list_updates(bt_arena *arena, bt_updates *updates)
{
    BT_TRY(BT_TAKE(arena, BT_ARRAY(updates->list, updates->count)));
    return bt_launch_over(arena->queue, bt_get_update_kernels().list_updates,
                          updates->rows.pattern.entries, updates);
}
