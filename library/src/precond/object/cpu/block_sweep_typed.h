// A sweep over block rows. A block is taken column by column, so that the sums of its rows lie side
// by side in vector registers.
#pragma once

#include "common/cpu/blocks.h"
#include "precond/object/cpu/sweep_walk.h"

// sums -= block * x. The block's own product is formed first, which keeps the sums' chain short.
BT_INLINE void subtract_block(int64_t dim, const scalar *restrict block, const scalar *restrict x,
                              scalar *restrict sums)
{
    BT_UNROLL_SMALL
    for (int64_t down = 0; down < dim; down++) {
        scalar product = multiply(block[down], x[0]);
        BT_UNROLL_SMALL
        for (int64_t across = 1; across < dim; across++) {
            product += multiply(block[(across * dim) + down], x[across]);
        }
        sums[down] -= product;
    }
}

BT_INLINE void solve_diagonal_block(int64_t dim, bool descends, sweep_walk *walk, scalar *sums)
{
    BT_UNROLL_SMALL
    for (int64_t turn = 0; turn < dim - 1; turn++) {
        const scalar solved = sums[descends ? dim - 1 - turn : turn];
        scalar *unsolved = descends ? sums : sums + turn + 1;
        BT_UNROLL_SMALL
        for (int64_t k = 0; k < dim - 1 - turn; k++) {
            unsolved[k] -= multiply(*walk->values++, solved);
        }
    }
}

BT_INLINE void sweep_block_row(int64_t dim, bool descends, sweep_walk *walk, int64_t length)
{
    const int64_t first = *walk->row++ * dim;
    scalar held[BT_MOST_HELD_ROWS];
    scalar *sums = dim <= BT_MOST_HELD_ROWS ? held : walk->x + first;
    prefetch_values(walk->values, dim * (dim + 1) / 2);
    BT_UNROLL_SMALL
    for (int64_t down = 0; down < dim; down++) {
        sums[down] = take_input(walk, first + down);
    }
    for (int64_t need = 0; need < length; need++, walk->values += dim * dim) {
        prefetch_values(walk->values, dim * dim);
        subtract_block(dim, walk->values,
                       walk->x + first + (bt_offset_at(walk->offsets, true, need) * dim), sums);
    }
    walk->offsets = bt_offsets_from(walk->offsets, true, length);
    descends ? solve_diagonal_block(dim, true, walk, sums)
             : solve_diagonal_block(dim, false, walk, sums);
    BT_UNROLL_SMALL
    for (int64_t down = 0; down < dim; down++) {
        put_result(walk, first + down, sums[down]);
    }
}

BT_INLINE void sweep_blocks(int64_t dim, bool descends, sweep_walk walk)
{
    for (bt_row_group group; (group = *walk.group++).count > 0;) {
        for (uint32_t k = 0; k < group.count; k++) {
            sweep_block_row(dim, descends, &walk, group.length);
        }
    }
}

void BT_INSTANCE(bt_sweep_blocks)(const bt_sweep *sweep, bt_sweep_segment segment,
                                  const bt_sweep_vectors *vectors)
{
    BT_CALL_FOR_BLOCK(sweep_blocks, sweep->dim, sweep->descends,
                      start_walk(sweep, segment, vectors));
}
