// A solve in one cluster. The shared memory of each workgroup holds its cell, then its part of the
// results, which are dealt round the workgroups BT_CLUSTER_STRIDE at a time.
#pragma once

#include "schedule/gpu/cell_layout.h"

// In words of eight bytes.
typedef struct {
    int32_t cell_words;
    int32_t result_words;
} bt_cluster_layout;

// The shared memory that a workgroup needs, or 0 if the device has too little.
static inline size_t bt_lay_out_cluster(const bt_device *device, int groups, int64_t results,
                                        size_t cell_bytes, size_t value_bytes,
                                        bt_cluster_layout *layout)
{
    const int64_t word = sizeof(uint64_t);
    const int64_t cell_words = 2 * bt_divide_up((int64_t)cell_bytes, 2 * word);
    const int64_t strides = bt_divide_up(results, (int64_t)groups * BT_CLUSTER_STRIDE);
    const int64_t result_words = strides * BT_CLUSTER_STRIDE * (int64_t)value_bytes / word;
    const int64_t bytes = (cell_words + result_words) * word;
    if (bytes + BT_OTHER_SHARED_BYTES > device->shared_bytes) {
        return 0;
    }
    *layout = (bt_cluster_layout){(int32_t)cell_words, (int32_t)result_words};
    return (size_t)bytes;
}
