// Turns a pattern that is not stored by rows into one that is.
#include "analysis/gpu/survey.h"
#include "common/gpu/indices.h"

BT_DEVICE coordinates locate_in_view(const bt_view_work &work, int64_t position)
{
    const coordinates stored = locate(work.pattern, position);
    return work.transposed ? coordinates{stored.column, stored.row} : stored;
}

BT_KERNEL survey_entries(bt_view_work work)
{
    const bt_pattern &pattern = work.pattern;
    const int64_t rows = pattern.rows;
    thread_totals totals = {};
    if (pattern.format == BT_CSR || pattern.format == BT_CSC) {
        BT_FOR_EACH (row, rows) {
            const entry_range range =
                entries_of(pattern.major, rows, pattern.entries, pattern.base, row);
            note_first(totals, BT_FIRST_BROKEN, range.broken, row);
        }
    }
    BT_FOR_EACH (position, pattern.entries) {
        const coordinates at = locate_in_view(work, position);
        const bool row_inside = at.row >= 0 && at.row < rows;
        const bool column_inside = at.column >= 0 && at.column < rows;
        const bool inside = row_inside && column_inside;
        const bool padding = pattern.format == BT_ELL && index_at(pattern.minor, position) < 0;
        // A transposed view would not have such a pair side by side.
        const bool repeated =
            pattern.format == BT_ELL && inside && position >= rows &&
            index_at(pattern.minor, position) == index_at(pattern.minor, position - rows);
        const int64_t named = row_inside ? at.row : at.column;
        note_first(totals, BT_FIRST_BROKEN, repeated || (!inside && !padding),
                   row_inside || column_inside ? named : 0);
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

bt_kernel bt_survey_entries_kernel(void)
{
    return BT_KERNEL_OF(survey_entries);
}

bt_kernel bt_compress_rows_kernel(void)
{
    return BT_KERNEL_OF(compress_rows);
}
