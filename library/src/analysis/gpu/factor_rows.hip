// Checks the rows for a factorization, and matches each with its pivots' rows.
#include "analysis/gpu/matches.h"
#include "analysis/gpu/survey.h"

BT_DEVICE int64_t match_bytes(const bt_factor_row &row)
{
    if (row.length > BT_SHORT_ROW) {
        return (int64_t)row.length * (int64_t)sizeof(uint32_t);
    }
    return (match_index(row.length, row.lower, row.lower + 1) + 3) & ~3;
}

// Copies the row's columns too, so that no later change to the caller's can hang a kernel.
BT_DEVICE bt_factor_row check_row(const bt_factor_analysis &work, int64_t row,
                                  thread_totals &totals)
{
    const bt_pattern &pattern = work.pattern;
    const entry_range range =
        entries_of(pattern.major, pattern.rows, pattern.entries, pattern.base, row);
    const int32_t level = work.levels[row];
    bt_factor_row found = {range.first, 0, 0, 0, 0, 0};
    int64_t previous = -1;
    note_first(totals, BT_FIRST_BROKEN, range.broken, row);
    for (int64_t entry = range.first; entry < range.end; entry++) {
        const int64_t column = from_zero(pattern.minor, entry, pattern.base);
        if (column <= previous || column >= pattern.rows) {
            const bool unsorted = column >= 0 && column < previous;
            note_first(totals, BT_FIRST_UNSORTED, unsorted, row);
            note_first(totals, BT_FIRST_BROKEN, !unsorted, row);
            break;
        }
        note_first(totals, BT_FIRST_MISPLACED, column < row && work.levels[column] >= level, row);
        work.layout.columns[entry] = (int32_t)column;
        found.lower += column < row;
        found.has_diagonal |= column == row;
        found.length += column <= row || !work.hermitian;
        previous = column;
    }
    return found;
}

BT_KERNEL survey_factor_rows(bt_factor_analysis work)
{
    const int tiles_per_panel = wave_size() / work.tile_side;
    thread_totals totals = {};
    BT_FOR_EACH (row, work.pattern.rows) {
        bt_factor_row found = check_row(work, row, totals);
        const int64_t tiles = (int64_t)found.length * work.order.strips;
        found.panels = (int32_t)larger((tiles + tiles_per_panel - 1) / tiles_per_panel, (int64_t)1);
        const int64_t lanes = work.order.strips > 1 ? wave_size() : tiles * work.tile_side;
        work.layout.rows[row] = found;
        work.order.keys[row] = order_key(work.order, work.levels[row], lanes_log2_for(lanes), row);
        work.match_starts[row] = match_bytes(found);
        totals.values[BT_TOTAL_SIZE] += match_bytes(found);
        totals.values[BT_TOTAL_LOWER] += found.lower;
        note_largest(totals, BT_TOTAL_LONGEST_ROW, found.length);
        note_first(totals, BT_FIRST_MISSING, !found.has_diagonal, row);
    }
    report_totals(totals, work.totals);
}

BT_KERNEL place_factor_rows(bt_factor_analysis work)
{
    BT_FOR_EACH (i, work.pattern.rows) {
        work.layout.order[i] = row_in_slot(work.order, i);
        work.layout.rows[i].matches = work.match_starts[i];
    }
}

BT_DEVICE void record_match(const bt_factor_layout &layout, const bt_factor_row &row, int64_t one,
                            int64_t another, int64_t distance)
{
    const int pivot = (int)(smaller(one, another) - row.start);
    const int entry = (int)(larger(one, another) - row.start);
    uint8_t *matches = layout.matches + row.matches;
    if (row.length > BT_SHORT_ROW) {
        device_min(reinterpret_cast<uint32_t *>(matches) + entry, (uint32_t)pivot);
    } else {
        matches[match_index(row.length, pivot, entry)] =
            (uint8_t)(distance < BT_MATCH_NONE ? distance : (int64_t)BT_MATCH_FAR);
    }
}

// Returns the terms that the pivot entry stands for; a Hermitian one also updates its diagonal.
BT_DEVICE int64_t match_entry(const bt_factor_analysis &work, const bt_factor_row &row,
                              int64_t entry)
{
    int64_t terms = work.hermitian;
    meeting rows = meet_rows(work.layout, row, entry, work.hermitian);
    for (; find_shared_column(work.layout.columns, rows); terms++) {
        const int64_t offset = rows.theirs - rows.pivot;
        record_match(work.layout, row, entry, rows.ours, larger(offset, -offset));
    }
    return terms;
}

BT_KERNEL match_entries(bt_factor_analysis work)
{
    const bt_pattern &pattern = work.pattern;
    if (work.term_starts != nullptr && group_id() == 0 && thread_id() == 0) {
        work.term_starts[pattern.entries] = 0;
    }
    BT_FOR_EACH (entry, pattern.entries) {
        const bt_factor_row row =
            work.layout.rows[owner_of(pattern.major, pattern.rows, pattern.base, entry)];
        const int64_t terms = entry < row.start + row.lower ? match_entry(work, row, entry) : 0;
        if (work.term_starts != nullptr) {
            work.term_starts[entry] = terms;
        }
    }
}

bt_kernel bt_survey_factor_rows_kernel(void)
{
    return BT_KERNEL_OF(survey_factor_rows);
}

bt_kernel bt_place_factor_rows_kernel(void)
{
    return BT_KERNEL_OF(place_factor_rows);
}

bt_kernel bt_match_entries_kernel(void)
{
    return BT_KERNEL_OF(match_entries);
}
