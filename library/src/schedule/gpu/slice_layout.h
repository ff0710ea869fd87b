// Slices, into which every schedule cuts its nodes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// One wave's work: nodes of one level, in consecutive slots, with the same number of lanes each. In
// {.first_slot = 40, .nodes = 3, .lanes_log2 = 2}, lanes 0 to 3 have slot 40, lanes 4 to 7 slot 41,
// and lanes 8 to 11 slot 42. The wave's other lanes idle.
typedef struct {
    int32_t first_slot;
    int32_t part; // a node too large for one wave has a slice for each of its parts
    int16_t nodes;
    int16_t lanes_log2;
} bt_slice;

typedef struct {
    bt_slice *slices;
    int64_t count;
} bt_slices;
