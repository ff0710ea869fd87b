// Finding entries in a factorization's sorted rows.
#pragma once

#include "common/gpu/indices.h"

// Its position, or -1.
template <typename Row>
BT_DEVICE int64_t diagonal_of(const Row &row)
{
    return row.has_diagonal ? row.start + row.lower : -1;
}

// The position of `column` in the range, or -1.
BT_DEVICE int64_t find_column(const int32_t *columns, entry_range range, int32_t column)
{
    const int64_t found = first_at_least({columns, false}, range.first, range.end, column);
    return found < range.end && columns[found] == column ? found : -1;
}
