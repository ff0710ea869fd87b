// Finding a factorization's operands, as layout.h describes them.
#pragma once

#include "analysis/gpu/layout.h"
#include "common/gpu/indices.h"

// Each pivot has a byte for every entry after it.
BT_DEVICE int match_index(int length, int pivot, int entry)
{
    return pivot * (2 * length - pivot - 1) / 2 + entry - pivot - 1;
}

BT_DEVICE int64_t diagonal_of(const bt_factor_row &row)
{
    return row.has_diagonal ? row.start + row.lower : -1;
}

// The entries of a row that other rows take operands from; none if it has no diagonal, since they
// stop there.
BT_DEVICE entry_range operands_of(const bt_factor_row &row, bool hermitian)
{
    const int64_t diagonal = row.start + row.lower;
    if (!row.has_diagonal) {
        return {0, 0, false};
    }
    return hermitian ? entry_range{row.start, diagonal, false}
                     : entry_range{diagonal + 1, row.start + row.length, false};
}

// The position of `column` in the range, or -1.
BT_DEVICE int64_t find_column(const int32_t *columns, entry_range range, int32_t column)
{
    const int64_t found = first_at_least({columns, false}, range.first, range.end, column);
    return found < range.end && columns[found] == column ? found : -1;
}

// The columns that a pivot entry's row shares with the row of its column. Walking the shorter and
// searching the longer keeps a hub cheap.
struct meeting {
    entry_range walked;
    entry_range searched;
    bool walks_ours;
    int64_t pivot; // the other row's diagonal
    int64_t ours;  // where the last shared column lies in each row
    int64_t theirs;
};

BT_DEVICE meeting meet_rows(const bt_factor_layout &layout, const bt_factor_row &row, int64_t entry,
                            bool hermitian)
{
    const bt_factor_row other = layout.rows[layout.columns[entry]];
    const entry_range theirs = operands_of(other, hermitian);
    const entry_range ours = hermitian ? entry_range{row.start, entry, false}
                                       : entry_range{entry + 1, row.start + row.length, false};
    const bool walks_ours = ours.end - ours.first < theirs.end - theirs.first;
    return {walks_ours ? ours : theirs,
            walks_ours ? theirs : ours,
            walks_ours,
            diagonal_of(other),
            0,
            0};
}

BT_DEVICE bool find_shared_column(const int32_t *columns, meeting &rows)
{
    while (rows.walked.first < rows.walked.end) {
        const int64_t step = rows.walked.first++;
        const int64_t found = find_column(columns, rows.searched, columns[step]);
        if (found >= 0) {
            rows.ours = rows.walks_ours ? step : found;
            rows.theirs = rows.walks_ours ? found : step;
            rows.searched.first = found + 1;
            return true;
        }
    }
    return false;
}
