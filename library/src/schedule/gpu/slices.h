// The scheduler's kernels for slices.
#pragma once

#include "schedule/gpu/schedule.h"

BT_BEGIN_C

// A neighbourhood has more nodes than a device has waves, and few enough for its values to stay in
// the L2. Parts past the last that a key can hold keep their order, as the sort is stable.
enum { BT_NEIGHBOURING_NODES = 4096, BT_PART_BITS = 8 };

typedef struct {
    bt_order order;
    uint64_t *unsorted_keys; // by node
    // Only where the parts of long rows are staggered.
    bt_slice *unstaggered;
    uint64_t *part_keys; // (neighbourhood << BT_PART_BITS | part) << slice_bits | slice
    uint64_t *sorted_part_keys;
    int slice_bits;
} bt_slice_work;

typedef struct {
    bt_kernel key_nodes, count_slots, write_slices, stagger_parts;
} bt_slice_kernels;

bt_slice_kernels bt_get_slice_kernels(void);

BT_END_C
