// A sweep over scalar rows. How a row's terms are added depends on its length alone, so no order of
// the rows changes a bit.
#pragma once

#include "precond/object/cpu/sweep_walk.h"

BT_INLINE scalar term_at(const sweep_walk *walk, const scalar *own, int64_t need)
{
    return multiply(walk->values[need], own[bt_offset_at(walk->offsets, walk->wide, need)]);
}

BT_INLINE void pass_terms(sweep_walk *walk, int64_t count)
{
    walk->values += count;
    walk->offsets = bt_offsets_from(walk->offsets, walk->wide, count);
}

// A chain's latest result stays in a register: through a store and a load it would come much later.
BT_INLINE scalar sweep_row(sweep_walk *walk, int64_t length, const scalar *latest)
{
    if (walk->prefetches) {
        prefetch_vectors(walk, 1);
        prefetch_values(walk->values, 1);
    }
    const int64_t row = *walk->row++;
    const scalar *own = walk->x + row;
    scalar sum = take_input(walk, row);
    for (; length > 4; length -= 4) {
        sum -= (term_at(walk, own, 0) + term_at(walk, own, 1)) +
               (term_at(walk, own, 2) + term_at(walk, own, 3));
        pass_terms(walk, 4);
        if (walk->prefetches) {
            prefetch_values(walk->values, 1);
        }
    }
    pass_terms(walk, length);
    if (length > 2) {
        if (length > 3) {
            sum -= term_at(walk, own, -4);
        }
        sum -= term_at(walk, own, -3);
    }
    if (length > 1) {
        sum -= term_at(walk, own, -2);
    }
    if (length > 0) {
        sum -= latest != NULL ? multiply(walk->values[-1], *latest) : term_at(walk, own, -1);
    }
    put_result(walk, row, sum);
    return sum;
}

BT_INLINE void sweep_group(sweep_walk *walk, int64_t length, const int32_t *end)
{
    do {
        sweep_row(walk, length, NULL);
    } while (walk->row != end);
}

BT_INLINE void sweep_chain(sweep_walk *walk, int64_t length, const int32_t *end)
{
    scalar latest = walk->x[walk->row[-1]];
    do {
        latest = sweep_row(walk, length, &latest);
    } while (walk->row != end);
}

// A switch would become an indirect jump, which is predicted worse.
BT_INLINE void sweep_groups(sweep_walk walk)
{
    for (bt_row_group group; (group = *walk.group++).count > 0;) {
        const int32_t *end = walk.row + group.count;
        const uint32_t length = group.length;
        if (length <= 2) {
            length == 2   ? sweep_group(&walk, 2, end)
            : length == 1 ? sweep_group(&walk, 1, end)
                          : sweep_group(&walk, 0, end);
        } else if (length <= 4) {
            length == 3 ? sweep_group(&walk, 3, end) : sweep_group(&walk, 4, end);
        } else if (length < BT_CHAINED) {
            sweep_group(&walk, length, end);
        } else {
            sweep_chain(&walk, length - BT_CHAINED, end);
        }
    }
}

BT_INLINE void sweep_with_ends(sweep_walk walk, sweep_ends ends)
{
    walk.scales ? sweep_groups(with_constants(walk, true, ends))
                : sweep_groups(with_constants(walk, false, ends));
}

// Each branch gets its own copy of the loops. Beside complex products, a permutation's tests are
// cheap.
BT_INLINE void sweep_scalars(sweep_walk walk, bool wide, bool prefetches)
{
    walk.wide = wide;
    walk.prefetches = prefetches;
    if (!walk.permutes_input && !walk.copies_output) {
        sweep_with_ends(walk, IN_ORDER);
    } else if (sizeof(scalar) != sizeof(real) || (walk.permutes_input && walk.copies_output)) {
        sweep_groups(walk);
    } else if (walk.permutes_input) {
        sweep_with_ends(walk, PERMUTES_INPUT);
    } else {
        sweep_with_ends(walk, COPIES_OUTPUT);
    }
}

void BT_INSTANCE(bt_sweep_scalars)(const bt_sweep *sweep, bt_sweep_segment segment,
                                   const bt_sweep_vectors *vectors)
{
    const sweep_walk walk = start_walk(sweep, segment, vectors);
    if (sweep->wide) { // and so large
        sweep_scalars(walk, true, true);
    } else if (sweep->prefetches) {
        sweep_scalars(walk, false, true);
    } else {
        sweep_scalars(walk, false, false);
    }
}
