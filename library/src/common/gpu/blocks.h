// Blocks are worked on in square tiles that fit in registers. A strip is a row of tiles; a block
// of up to BT_LARGEST_TILE is one tile, and a scalar is a block of 1.
#pragma once

#include "common/view.h"

enum { BT_LARGEST_TILE = 8 };

static inline int bt_tile_side(int block_dim)
{
    return block_dim < BT_LARGEST_TILE ? block_dim : BT_LARGEST_TILE;
}

static inline int bt_strip_count(int block_dim)
{
    return (block_dim - 1) / BT_LARGEST_TILE + 1;
}

typedef struct {
    int dim;
    int strips;
    int row_stride;
    int column_stride;
} bt_block_form;

static inline bt_block_form bt_block_form_of(int dim, bool column_major)
{
    const bt_block_form form = {dim, bt_strip_count(dim), column_major ? 1 : dim,
                                column_major ? dim : 1};
    return form;
}

// Blocks of up to 6 have a kernel each; the last serves all others.
#define BT_FOR_BLOCK(block_dim, instance)                                                          \
    ((block_dim) <= 1   ? instance(1)                                                              \
     : (block_dim) <= 2 ? instance(2)                                                              \
     : (block_dim) <= 3 ? instance(3)                                                              \
     : (block_dim) <= 4 ? instance(4)                                                              \
     : (block_dim) <= 5 ? instance(5)                                                              \
     : (block_dim) <= 6 ? instance(6)                                                              \
                        : instance(BT_LARGEST_TILE))
