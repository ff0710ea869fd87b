// Supernodes, for narrow levels of long rows, in which complete factors end. A supernode is a few
// consecutive levels, and the work of one workgroup. All its waves sum the terms that come from
// earlier tasks. Then one wave, with a lane for each row, substitutes through the triangle that is
// left as if it were dense, at one shuffle a row. Other levels stay slices.
#pragma once

#include "common/gpu/kernel.h"

enum { BT_SUPERNODE_ROWS = BT_NARROWEST_WAVE };

// The terms of a row that its lanes wait for at once, in double.
enum { BT_SUPERNODE_ROUND = 64 };

// What a workgroup does for one ticket: a supernode, or a slice for each of its waves.
typedef struct __attribute__((aligned(8))) {
    int32_t first; // slot, or slice
    uint8_t rows;  // 0: it has slices instead
    uint8_t steps; // the rows before its last level, which are all that its own rows can need
    uint8_t slices;
} bt_supernode_task;

typedef struct {
    bt_supernode_task *tasks; // in ticket order
    int32_t task_count;       // 0: there are no supernodes
    int32_t stages;           // the supernodes, and the levels of slices
} bt_supernodes;
