// Reading a row view in kernels.
#pragma once

#include "common/gpu/indices.h"
#include "schedule/gpu/row_view.h"

BT_DEVICE entry_range row_of(const bt_row_view &view, int64_t row)
{
    // A sorted view's last row ends before the entries that it leaves out.
    const int64_t checked_rows = view.keys != nullptr ? INT64_MAX : view.rows;
    return entries_of(view.starts, checked_rows, view.entries, view.base, row);
}

BT_DEVICE int64_t column_of(const bt_row_view &view, int64_t entry)
{
    return from_zero(view.columns, entry, view.base);
}

// Of the entry's value in the caller's array.
BT_DEVICE int64_t position_of(const bt_row_view &view, int64_t entry)
{
    return view.keys != nullptr ? (int64_t)low_bits(view.keys[entry], view.position_bits) : entry;
}
