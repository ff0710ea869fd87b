// The kernels of the conversions. Each is one loop, over the items that its comment names.
#pragma once

#include "conversion/convert.h"
#include "runtime/gpu/launch.h"

BT_BEGIN_C

// To sort entries, a key has the entry's position below this bit, and its column or row above.
enum { BT_KEY_SHIFT = 32 };

typedef enum {
    BT_WRITE_IDENTITY,    // entries
    BT_GATHER_VALUES,     // entries
    BT_COMPRESS_ROWS,     // row pointers
    BT_EXPAND_ROWS,       // entries
    BT_KEY_BY_COLUMN,     // entries
    BT_REKEY_BY_ROW,      // entries
    BT_PACK_SORTED,       // entries
    BT_UNPACK_SORTED,     // entries
    BT_POINT_TO_COLUMNS,  // column pointers
    BT_MOVE_TO_COLUMNS,   // entries
    BT_CLEAR_DENSE,       // elements
    BT_MOVE_TO_DENSE,     // entries, which only the kernel can count
    BT_POINT_INTO_BLOCKS, // the result's row pointers
    BT_MOVE_FROM_BLOCKS,  // the result's entries, which only the kernel can count
    BT_KEY_BY_BLOCK,      // entries
    BT_MARK_NEW_BLOCKS,   // entries, and one more
    BT_POINT_TO_BLOCKS,   // block row pointers
    BT_MOVE_TO_BLOCKS,    // entries
} bt_conversion_step;

typedef struct {
    bt_conversion conversion;
    int64_t items;
    int value_words; // of 32 bits
    uint64_t *keys;
    uint64_t *sorted;
    // CSR to BSR: a key is block row x block_columns + block column, and ranks[k] counts the
    // distinct keys before sorted[k].
    int64_t block_columns;
    int64_t *ranks;
} bt_conversion_launch;

bt_kernel bt_conversion_kernel(bt_conversion_step step);

BT_END_C
