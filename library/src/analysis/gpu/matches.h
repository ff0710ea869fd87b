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
