// Conversions, as every back end offers them. Indices are 32 bits wide. Values are only moved, so
// all that matters of their type is its size. A column that is out of range sorts last, is copied
// from BSR, and is otherwise left out. Broken row pointers give an unspecified result inside the
// outputs.
#pragma once

#include "runtime/device.h"

BT_BEGIN_C

// Where a result goes. The arrays are named as in bt_pattern.
typedef struct {
    int32_t *major;
    int32_t *minor;
    void *values;
    int base;
    int64_t leading_dimension; // of a dense matrix
} bt_target;

typedef struct {
    bt_pattern from;
    bt_values values; // the source's; block size and order are those of whichever side is BSR
    bt_target to;
    void *scratch; // of any alignment and content
} bt_conversion;

typedef enum {
    BT_IDENTITY,     // to.minor[k] = k, for from.entries of them
    BT_GATHER,       // to.values[k] = values[from.minor[k]]
    BT_COO_TO_CSR,   // to.major alone
    BT_CSR_TO_COO,   // to.major alone
    BT_SORT_ROWS,    // in place: to.minor is from.minor, and to.major, if not NULL, moves with it
    BT_CSR_TO_CSC,   // without values if to.values is NULL
    BT_BSR_TO_CSR,   // ignores from.entries, and believes the last row pointer
    BT_CSR_TO_DENSE, // likewise
} bt_conversion_kind;

// Positive. Only BT_SORT_ROWS and BT_CSR_TO_CSC take scratch, and they need at least one entry.
rocsparse_status bt_conversion_scratch_bytes(bt_conversion_kind kind, int64_t entries,
                                             size_t *bytes);

// Asynchronous; never allocates.
rocsparse_status bt_convert(const bt_queue *queue, bt_conversion_kind kind, const bt_conversion *);

// CSR to BSR, in two steps that block and allocate. Both need at least one entry. The first writes
// to.major. The second writes to.minor and to.values, which have room for `blocks`; if the matrix
// has another number of blocks, it gives invalid_value and writes nothing.
rocsparse_status bt_find_blocks(const bt_queue *queue, const bt_conversion *);
rocsparse_status bt_fill_blocks(const bt_queue *queue, const bt_conversion *, int64_t blocks);

static inline int64_t bt_blocks_over(int64_t size, int block_dim)
{
    return (size + block_dim - 1) / block_dim;
}

static inline size_t bt_blocks_bytes(const bt_values *values, int64_t blocks)
{
    return (size_t)blocks * values->block_dim * values->block_dim * bt_type_bytes(values->type);
}

static inline rocsparse_status bt_check_block_count(int64_t found, int64_t announced)
{
    return found == announced ? rocsparse_status_success
                              : bt_fail(rocsparse_status_invalid_value,
                                        "the matrix has %lld blocks, but bsr_row_ptr counts %lld",
                                        (long long)found, (long long)announced);
}

BT_END_C
