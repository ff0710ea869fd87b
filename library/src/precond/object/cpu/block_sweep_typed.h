// A sweep over block rows. A block is taken column by column, so that the sums of its rows lie side
// by side in vector registers.
#pragma once

#include "common/cpu/blocks.h"
#include "precond/object/cpu/scalar_pair.h"
#include "precond/object/cpu/sweep_walk.h"

// The sums of up to SMALL_BLOCK consecutive rows of a block.
typedef struct {
    scalar_pair pairs[SMALL_BLOCK / 2];
    scalar last; // of an odd number
} strip;

BT_INLINE strip column_times(int64_t height, const scalar *column, scalar factor)
{
    const int64_t pairs = height / 2;
    strip product = {0};
    BT_UNROLL_SMALL
    for (int64_t k = 0; k < pairs; k++) {
        product.pairs[k] = multiply_pairs(load_pair(column + (2 * k)), make_pair(factor, factor));
    }
    product.last = height % 2 != 0 ? multiply(column[height - 1], factor) : 0;
    return product;
}

BT_INLINE strip block_times(int64_t height, int64_t dim, const scalar *block, const scalar *x)
{
    const int64_t pairs = height / 2;
    strip product = column_times(height, block, x[0]);
    BT_UNROLL_SMALL
    for (int64_t across = 1; across < dim; across++) {
        const strip term = column_times(height, block + (across * dim), x[across]);
        BT_UNROLL_SMALL
        for (int64_t k = 0; k < pairs; k++) {
            product.pairs[k] = add_pairs(product.pairs[k], term.pairs[k]);
        }
        product.last += term.last;
    }
    return product;
}

// Takes a block row's terms from `height` of its sums, from `top` on. Each block's own product is
// formed first, so that the next need not wait for it.
BT_INLINE void subtract_terms(int64_t height, int64_t top, int64_t dim, const sweep_walk *walk,
                              const scalar *own, int64_t length, scalar *sums)
{
    const int64_t pairs = height / 2;
    strip left = {.last = sums[top + height - 1]};
    BT_UNROLL_SMALL
    for (int64_t k = 0; k < pairs; k++) {
        left.pairs[k] = make_pair(sums[top + (2 * k)], sums[top + (2 * k) + 1]);
    }
    for (int64_t need = 0; need < length; need++) {
        const scalar *block = walk->values + (need * dim * dim);
        prefetch_values(block + (top * dim), height * dim);
        const strip product =
            block_times(height, dim, block + top, own + bt_offset_at(walk->offsets, true, need));
        BT_UNROLL_SMALL
        for (int64_t k = 0; k < pairs; k++) {
            left.pairs[k] = subtract_pairs(left.pairs[k], product.pairs[k]);
        }
        left.last -= product.last;
    }
    BT_UNROLL_SMALL
    for (int64_t k = 0; k < height; k++) {
        sums[top + k] = k < 2 * pairs ? half_of(left.pairs[k / 2], k % 2) : left.last;
    }
}

BT_INLINE void subtract_terms_in_strips(int64_t dim, const sweep_walk *walk, const scalar *own,
                                        int64_t length, scalar *sums)
{
    int64_t top = 0;
    for (; top + SMALL_BLOCK <= dim; top += SMALL_BLOCK) {
        subtract_terms(SMALL_BLOCK, top, dim, walk, own, length, sums);
    }
    for (; top + 2 <= dim; top += 2) {
        subtract_terms(2, top, dim, walk, own, length, sums);
    }
    if (top < dim) {
        subtract_terms(1, top, dim, walk, own, length, sums);
    }
}

BT_INLINE void solve_diagonal_block(int64_t dim, bool descends, sweep_walk *walk, scalar *sums)
{
    const int64_t last = dim - 1;
    BT_UNROLL_SMALL
    for (int64_t turn = 0; turn < last; turn++) {
        const int64_t left = last - turn;
        const scalar solved = sums[descends ? left : turn];
        scalar *unsolved = descends ? sums : sums + turn + 1;
        BT_UNROLL_SMALL
        for (int64_t k = 0; k < left; k++) {
            unsolved[k] -= multiply(*walk->values++, solved);
        }
    }
}

BT_INLINE void sweep_block_row(int64_t dim, bool descends, sweep_walk *walk, int64_t length)
{
    if (walk->prefetches) {
        prefetch_vectors(walk, dim);
        prefetch_values(walk->values, dim * (dim + 1) / 2);
    }
    const int64_t first = *walk->row++ * dim;
    scalar held[BT_MOST_HELD_ROWS];
    scalar *sums = dim <= BT_MOST_HELD_ROWS ? held : walk->x + first;
    BT_UNROLL_SMALL
    for (int64_t down = 0; down < dim; down++) {
        sums[down] = take_input(walk, first + down);
    }
    if (dim <= SMALL_BLOCK) {
        subtract_terms(dim, 0, dim, walk, walk->x + first, length, sums);
    } else {
        subtract_terms_in_strips(dim, walk, walk->x + first, length, sums);
    }
    walk->values += length * dim * dim;
    walk->offsets = bt_offsets_from(walk->offsets, true, length);
    descends ? solve_diagonal_block(dim, true, walk, sums)
             : solve_diagonal_block(dim, false, walk, sums);
    BT_UNROLL_SMALL
    for (int64_t down = 0; down < dim; down++) {
        put_result(walk, first + down, sums[down]);
    }
}

BT_INLINE void sweep_block_groups(int64_t dim, bool descends, sweep_walk walk)
{
    for (bt_row_group group; (group = *walk.group++).count > 0;) {
        for (uint32_t k = 0; k < group.count; k++) {
            sweep_block_row(dim, descends, &walk, group.length);
        }
    }
}

// The tests of a small block's row cost as much as one of its products, so the two sweeps of an LU
// in the caller's order get loops without them. Its blocks are pivoted, which permutes the input.
BT_INLINE void sweep_blocks(int64_t dim, bool descends, sweep_walk walk)
{
    const bool gains = dim <= SMALL_BLOCK && sizeof(scalar) == sizeof(real) && !walk.copies_output;
    if (gains && !descends && !walk.scales && walk.permutes_input) {
        sweep_block_groups(dim, false, with_constants(walk, false, PERMUTES_INPUT));
    } else if (gains && descends && walk.scales && !walk.permutes_input) {
        sweep_block_groups(dim, true, with_constants(walk, true, IN_ORDER));
    } else {
        sweep_block_groups(dim, descends, walk);
    }
}

void BT_INSTANCE(bt_sweep_blocks)(const bt_sweep *sweep, bt_sweep_segment segment,
                                  const bt_sweep_vectors *vectors)
{
    BT_CALL_FOR_BLOCK(sweep_blocks, sweep->dim, sweep->descends,
                      start_walk(sweep, segment, vectors));
}
