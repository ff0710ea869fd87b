// Slices, into which every plan cuts its rows.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// One wave's work: rows of one level, in consecutive slots, with the same number of lanes each.
typedef struct {
    int32_t first_slot;
    int32_t part; // a row too large for one wave has a slice for each of its parts
    int16_t rows;
    int16_t lanes_log2;
} bt_slice;

typedef struct {
    bt_slice *slices;
    int64_t count;
} bt_slices;
