// A solve in one cluster. The shared memory of each workgroup holds its cell, then its part of the
// results, which are dealt out in runs of BT_CLUSTER_RUN.
#pragma once

#include "analysis/gpu/cell_layout.h"

// In words of eight bytes.
typedef struct {
    int32_t cell_words;
    int32_t result_words;
} bt_cluster_layout;

// The shared memory that a workgroup needs, or 0 if the device has too little.
static inline size_t bt_lay_out_cluster(const bt_device *device, int groups, int64_t rows,
                                        int largest_cell, size_t value_bytes,
                                        bt_cluster_layout *layout)
{
    const int64_t word = sizeof(uint64_t);
    const int64_t cell_bytes =
        (int64_t)bt_cell_bytes(largest_cell, BT_ENTRIES_PER_LANE, value_bytes);
    const int64_t cell_words = 2 * bt_divide_up(cell_bytes, 2 * word);
    const int64_t runs = bt_divide_up(rows, (int64_t)groups * BT_CLUSTER_RUN);
    const int64_t result_words = runs * BT_CLUSTER_RUN * (int64_t)value_bytes / word;
    const int64_t bytes = (cell_words + result_words) * word;
    if (bytes + BT_OTHER_SHARED_BYTES > device->shared_bytes) {
        return 0;
    }
    *layout = (bt_cluster_layout){(int32_t)cell_words, (int32_t)result_words};
    return (size_t)bytes;
}
