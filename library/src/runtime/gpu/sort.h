// Device-wide sorts and sums. Both are asynchronous.
#pragma once

#include "runtime/sort.h"

BT_BEGIN_C

typedef struct {
    void *memory; // aligned to 256 bytes
    size_t bytes;
} bt_sort_space;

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

BT_END_C
