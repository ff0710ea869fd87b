// Chooses the kernel for blocks or many right-hand sides, and how its waves are spread.
#pragma once

#include "level2/gpu/solve_kernels.h"

// Fewer columns to a wave would waste most of each memory transaction.
enum { BT_FEWEST_COLUMN_LANES = 4 };

// A kernel with its grid.
typedef struct {
    bt_kernel_kind kind;
    bt_kernel kernel;
    int64_t groups;
} bt_solve_launch;

// Sets the work's spread, and its waves or tickets.
bt_solve_launch bt_choose_block_launch(const bt_queue *queue, const bt_triangle_facts *facts,
                                       bt_type type, bt_solve_work *work);
