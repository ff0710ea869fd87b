// Device-wide sorts and sums. Both are asynchronous.
#pragma once

#include "runtime/arena.h"

BT_BEGIN_C

typedef struct {
    void *memory; // aligned to 256 bytes
    size_t bytes;
} bt_sort_space;

// The bits of a key that hold every number from 0 to `largest`; at least one.
static inline int bt_bits_for(int64_t largest)
{
    return 64 - __builtin_clzll((uint64_t)largest | 1);
}

// Enough for either operation on up to `count` items.
rocsparse_status bt_sort_space_bytes(int64_t count, size_t *bytes);

// Enough for a sum alone.
rocsparse_status bt_sum_space_bytes(int64_t count, size_t *bytes);

// Stable, by the bits in [first_bit, end_bit). The input is left as it was.
rocsparse_status bt_sort_keys(const bt_queue *queue, bt_sort_space space, const uint64_t *keys,
                              uint64_t *sorted, int64_t count, int first_bit, int end_bit);

// In place: each item becomes the sum of those before it.
rocsparse_status bt_exclusive_sum(const bt_queue *queue, bt_sort_space space, int64_t *items,
                                  int64_t count);

// The same two, on the queue of a temporary arena and with space from it.
rocsparse_status bt_sort_in(bt_arena *arena, const uint64_t *keys, uint64_t *sorted, int64_t count,
                            int first_bit, int end_bit);
rocsparse_status bt_sum_in(bt_arena *arena, int64_t *items, int64_t count);

BT_END_C
