// Sorts and sums for analyses. Both are asynchronous, run on the queue of a temporary arena, and
// take their space from it.
#pragma once

#include "runtime/arena.h"

BT_BEGIN_C

// The bits of a key that hold every number from 0 to `largest`; at least one.
static inline int bt_bits_for(int64_t largest)
{
    return 64 - __builtin_clzll((uint64_t)largest | 1);
}

// Stable, by the bits in [first_bit, end_bit). On cpu it takes a counter for each value of those.
rocsparse_status bt_sort_in(bt_arena *arena, const uint64_t *keys, uint64_t *sorted, int64_t count,
                            int first_bit, int end_bit);

// In place: each item becomes the sum of those before it.
rocsparse_status bt_sum_in(bt_arena *arena, int64_t *items, int64_t count);

BT_END_C
