// Reading the matches, as layout.h describes them.
#pragma once

#include "precond/gpu/row_entries.h"
#include "precond/gpu/rowwise/layout.h"

// Each pivot has a byte for every entry after it.
BT_DEVICE int match_index(int length, int pivot, int entry)
{
    return pivot * (2 * length - pivot - 1) / 2 + entry - pivot - 1;
}

// The entries of a row that other rows take operands from; none if it has no diagonal, since they
// stop there.
BT_DEVICE entry_range operands_of(const bt_panel_row &row, bool hermitian)
{
    const int64_t diagonal = row.start + row.lower;
    if (!row.has_diagonal) {
        return {0, 0, false};
    }
    return hermitian ? entry_range{row.start, diagonal, false}
                     : entry_range{diagonal + 1, row.start + row.length, false};
}
