// Reading a pattern that no analysis has checked.
#pragma once

#include "common/view.h"

// From zero and unsigned, so that one comparison finds an index out of range on either side.
BT_INLINE uint64_t bt_unchecked_index(bt_indices indices, int64_t position, int base)
{
    return (uint64_t)bt_index_at(indices, position) - (uint64_t)base;
}

// Never beyond the entries, whatever the pointers hold.
BT_INLINE int64_t bt_unchecked_row_start(const bt_pattern *csr, int64_t row)
{
    const uint64_t start = bt_unchecked_index(csr->major, row, csr->base);
    return start < (uint64_t)csr->entries ? (int64_t)start : csr->entries;
}
