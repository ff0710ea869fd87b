// Turns a pattern that is not stored by rows into one that is, and finds repeats in unsorted rows.
#include "common/gpu/indices.h"
#include "schedule/gpu/row_view.h"
#include "schedule/gpu/thread_totals.h"

BT_DEVICE coordinates locate_in_view(const bt_view_work &work, int64_t position)
{
    const coordinates stored = coordinates_of(work.pattern, position);
    return work.transposed ? coordinates{stored.column, stored.row} : stored;
}

BT_KERNEL survey_entries(bt_view_work work)
{
    const bt_pattern &pattern = work.pattern;
    const int64_t rows = pattern.rows;
    thread_totals<0, 1> totals = {};
    if (pattern.format == BT_CSR || pattern.format == BT_CSC) {
        BT_FOR_EACH (row, rows) {
            const entry_range range =
                entries_of(pattern.major, rows, pattern.entries, pattern.base, row);
            note_first(totals, BT_FIRST_BROKEN, range.broken, row);
        }
    }
    BT_FOR_EACH (position, pattern.entries) {
        const coordinates at = locate_in_view(work, position);
        const bool inside = at.row >= 0 && at.row < rows && at.column >= 0 && at.column < rows;
        const bool padding = pattern.format == BT_ELL && index_at(pattern.minor, position) < 0;
        note_first(totals, BT_FIRST_BROKEN, !inside && !padding, 0);
        // What is left out sorts behind the last row.
        work.keys[position] = (uint64_t)(inside ? at.row : rows) << work.position_bits | position;
    }
    report_totals(totals, work.totals);
}

BT_KERNEL compress_rows(bt_view_work work)
{
    const bt_indices sorted = {work.sorted, true};
    BT_FOR_EACH (row, work.pattern.rows + 1) {
        work.starts[row] =
            first_at_least(sorted, 0, work.pattern.entries, row << work.position_bits);
    }
    BT_FOR_EACH (entry, work.pattern.entries) {
        const int64_t position = (int64_t)low_bits(work.sorted[entry], work.position_bits);
        work.columns[entry] = (int32_t)locate_in_view(work, position).column;
    }
}

BT_KERNEL key_by_row_and_column(bt_repeat_work work)
{
    const bt_row_view &view = work.view;
    BT_FOR_EACH (entry, view.entries) {
        // What a sorted view leaves out lies behind its last row.
        const int64_t row = owner_of(view.starts, (int64_t)view.rows + 1, view.base, entry);
        const int64_t column = row < view.rows ? from_zero(view.columns, entry, view.base) : 0;
        work.keys[entry] = (uint64_t)row << work.column_bits | column;
    }
}

BT_KERNEL survey_repeats(bt_repeat_work work)
{
    thread_totals<0, 1> totals = {};
    BT_FOR_EACH (entry, work.view.entries - 1) {
        const int64_t row = (int64_t)(work.sorted[entry] >> work.column_bits);
        note_first(totals, BT_FIRST_BROKEN,
                   row < work.view.rows && work.sorted[entry] == work.sorted[entry + 1], row);
    }
    report_totals(totals, work.totals);
}

bt_view_kernels bt_get_view_kernels(void)
{
    return {BT_KERNEL_OF(survey_entries), BT_KERNEL_OF(compress_rows),
            BT_KERNEL_OF(key_by_row_and_column), BT_KERNEL_OF(survey_repeats)};
}
