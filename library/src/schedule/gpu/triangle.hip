// Checks each row, and lists the entries that it has in the triangle.
#include "common/gpu/teams.h"
#include "schedule/gpu/thread_totals.h"
#include "schedule/gpu/triangle.h"
#include "schedule/gpu/view_entries.h"

using triangle_totals = thread_totals<1, BT_ANY_UNSORTED + 1>;

// The column before an entry's, or -1. The diagonal is passed over, since many programs store it
// first.
BT_DEVICE int64_t column_before(const bt_row_view &view, entry_range range, int64_t row,
                                int64_t entry)
{
    const int64_t column = entry > range.first ? column_of(view, entry - 1) : -1;
    if (column != row) {
        return column;
    }
    return entry - 1 > range.first ? column_of(view, entry - 2) : -1;
}

BT_DEVICE void read_row(const bt_triangle_graph &work, int64_t row, team lanes,
                        triangle_totals &totals)
{
    const bt_row_view &view = work.view;
    const bool upper = work.graph.descending;
    entry_range range = row_of(view, row);
    bool broken = range.broken || range.end - range.first > view.rows;
    const int64_t length = broken ? 0 : range.end - range.first;
    int64_t terms = 0;
    int64_t diagonals = 0;
    for (int64_t first = 0; first < length; first += lanes.lanes) {
        const bool present = first + lanes.lane < length;
        const int64_t step = present ? first + lanes.lane : first;
        const int32_t offset = (int32_t)(upper ? length - 1 - step : step);
        const int64_t column = column_of(view, range.first + offset);
        const int64_t before = column_before(view, range, row, range.first + offset);
        const bool in_range = column >= 0 && column < view.rows;
        broken |= !in_range || column == before;
        note_largest(totals, BT_ANY_UNSORTED, column != row && column < before);

        const bool is_term = present && in_range && (upper ? column > row : column < row);
        const int64_t term = range.first + number_votes(lanes, is_term, terms);
        if (is_term) {
            work.graph.needs[term] = (int32_t)column;
            work.term_offsets[term] = offset;
        }
        number_votes(lanes, present && column == row, diagonals);
        if (present && column == row) {
            work.diagonal_offsets[row] = offset;
        }
    }
    note_first(totals, BT_FIRST_BROKEN, broken || diagonals > 1, row);
    if (lanes.lane == 0) {
        const int64_t wanted = (terms + work.terms_per_lane - 1) / work.terms_per_lane;
        work.graph.nodes[row] = {range.first, (int32_t)terms, (int32_t)wanted, 1};
        if (diagonals == 0) {
            work.diagonal_offsets[row] = BT_NO_DIAGONAL;
        }
        note_first(totals, BT_FIRST_MISSING_DIAGONAL, diagonals == 0, row);
        note_largest(totals, BT_MOST_DEPENDENCIES, terms);
        totals.sums[BT_DEPENDENCIES] += terms;
    }
}

BT_KERNEL survey_triangle(bt_triangle_graph work)
{
    triangle_totals totals = {};
    for_each_in_teams(
        work.view.rows, [&](int64_t row) { return length_of(row_of(work.view, row)); },
        [&](int64_t row, team lanes) { read_row(work, row, lanes, totals); });
    report_totals(totals, work.totals);
}

bt_kernel bt_survey_triangle_kernel(void)
{
    return BT_KERNEL_OF(survey_triangle);
}
