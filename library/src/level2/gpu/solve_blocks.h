// Chooses the kernel for blocks or many right-hand sides, and how its waves are spread.
#pragma once

#include "level2/gpu/solve_kernels.h"

// Fewer columns to a wave would waste most of each memory transaction.
enum { BT_FEWEST_COLUMN_LANES = 4 };

rocsparse_status bt_launch_blocks(const bt_queue *queue, const bt_plan_facts *facts, bt_type type,
                                  bt_handoff handoff, bt_solve_work *work);
