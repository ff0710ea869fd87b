// What the cpu conversions do with single entries.
#pragma once

#include "common/cpu/unchecked.h"
#include "conversion/convert.h"
#include "runtime/cpu/threads.h"

#include <string.h>

static inline bool bt_worth_threads(int64_t entries)
{
    return entries >= 1 << 15;
}

// For a loop over `count` rows or other items, which together move this many entries.
static inline void bt_share_out(int64_t count, int64_t entries, bt_chunk_function *function,
                                const void *context)
{
    const int64_t chunks = (entries >> 12) + 1;
    bt_run_in_chunks(count, (count / chunks) + 1, bt_worth_threads(entries), function, context);
}

// One past the last column for any that is out of range.
BT_INLINE int64_t bt_column_of(const bt_pattern *csr, int64_t entry)
{
    const uint64_t column = bt_unchecked_index(csr->minor, entry, csr->base);
    return column < (uint64_t)csr->columns ? (int64_t)column : csr->columns;
}

// Copies value `from` of the source to place `to` of the result.
BT_INLINE void bt_move_value(const bt_conversion *conversion, int64_t to, int64_t from)
{
    const size_t bytes = bt_type_bytes(conversion->values.type);
    char *target = (char *)conversion->to.values + (to * bytes);
    const char *source = (const char *)conversion->values.data + (from * bytes);
    // Constant sizes, which compile to single moves.
    if (bytes == sizeof(float)) {
        memcpy(target, source, sizeof(float));
    } else if (bytes == sizeof(double)) {
        memcpy(target, source, sizeof(double));
    } else {
        memcpy(target, source, 2 * sizeof(double));
    }
}

// Where element (i, j) of a block is among the values.
BT_INLINE int64_t bt_block_element(const bt_values *values, int64_t block, int64_t i, int64_t j)
{
    const int64_t dim = values->block_dim;
    return (((block * dim) + (values->column_major_blocks ? j : i)) * dim) +
           (values->column_major_blocks ? i : j);
}

// Ascending and in place, in O(n log n) steps, without the allocation that qsort may make.
void bt_sort_in_place(uint64_t *keys, int64_t count);
