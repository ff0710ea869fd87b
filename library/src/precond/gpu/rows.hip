// Checks the rows for a factorization, and finds each entry's mirror image.
#include "common/gpu/teams.h"
#include "precond/gpu/row_entries.h"
#include "precond/gpu/rows.h"
#include "schedule/gpu/thread_totals.h"

using row_totals = thread_totals<1, BT_LACKS_MIRROR + 1>;

// A row longer than the matrix is wide is broken, and many such would take for ever to read.
BT_DEVICE entry_range range_of(const bt_pattern &pattern, int64_t row)
{
    const entry_range range =
        entries_of(pattern.major, pattern.rows, pattern.entries, pattern.base, row);
    return length_of(range) > pattern.rows ? entry_range{0, 0, true} : range;
}

BT_DEVICE void check_row(const bt_factor_rows &work, int64_t row, team lanes, row_totals &totals)
{
    const bt_pattern &pattern = work.pattern;
    const entry_range range = range_of(pattern, row);
    int64_t lower = 0;
    int64_t diagonals = 0;
    note_first(totals, BT_FIRST_BROKEN, range.broken, row);
    for (int64_t first = range.first; first < range.end; first += lanes.lanes) {
        const bool present = first + lanes.lane < range.end;
        const int64_t entry = present ? first + lanes.lane : first;
        const int64_t column = from_zero(pattern.minor, entry, pattern.base);
        const int64_t before =
            entry > range.first ? from_zero(pattern.minor, entry - 1, pattern.base) : -1;
        const bool in_range = column >= 0 && column < pattern.rows;
        note_first(totals, BT_FIRST_BROKEN, !in_range || column <= before, row);
        note_largest(totals, BT_HAS_UNSORTED_ROW, column < before);
        if (present) {
            work.columns[entry] = (int32_t)column;
            work.row_of[entry] = (int32_t)row;
        }
        number_votes(lanes, present && column < row, lower);
        number_votes(lanes, present && column == row, diagonals);
    }
    if (lanes.lane == 0) {
        const int64_t length = work.hermitian ? lower + diagonals : length_of(range);
        work.rows[row] = {range.first, (int32_t)lower, (int32_t)length, diagonals > 0};
        work.nodes[row] = {range.first, (int32_t)lower, 1, 1};
        totals.sums[BT_LOWER_ENTRIES] += lower;
        note_largest(totals, BT_MOST_LOWER, lower);
        note_largest(totals, BT_MOST_LENGTH, length);
        note_first(totals, BT_FIRST_WITHOUT_DIAGONAL, diagonals == 0, row);
    }
}

BT_KERNEL survey_rows(bt_factor_rows work)
{
    row_totals totals = {};
    for_each_in_teams(
        work.pattern.rows, [&](int64_t row) { return length_of(range_of(work.pattern, row)); },
        [&](int64_t row, team lanes) { check_row(work, row, lanes, totals); });
    report_totals(totals, work.totals);
}

BT_KERNEL survey_mirrors(bt_factor_rows work)
{
    row_totals totals = {};
    BT_FOR_EACH (entry, is_broken(work.totals) ? 0 : work.pattern.entries) {
        const bt_factor_row other = work.rows[work.columns[entry]];
        const int64_t mirror = find_column(
            work.columns, {other.start, other.start + other.length, false}, work.row_of[entry]);
        work.mirrors[entry] = (uint64_t)mirror;
        note_largest(totals, BT_LACKS_MIRROR, mirror < 0);
    }
    report_totals(totals, work.totals);
}

bt_row_kernels bt_get_row_kernels(void)
{
    return {BT_KERNEL_OF(survey_rows), BT_KERNEL_OF(survey_mirrors)};
}
