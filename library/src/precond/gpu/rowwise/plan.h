// The analysis for the rowwise algorithm.
#pragma once

#include "precond/gpu/rowwise/layout.h"
#include "precond/gpu/updates.h"
#include "schedule/gpu/schedule.h"

BT_BEGIN_C

// Gives invalid_size for a row whose scalar columns or parts the kernel cannot number with an int.
rocsparse_status bt_check_rowwise_length(int64_t longest_row, int block_dim);

// Blocks.
rocsparse_status bt_plan_rowwise(bt_arena *arena, const bt_updates *updates,
                                 const bt_triangle_facts *facts, int block_dim,
                                 bt_arena *plan_memory, bt_rowwise_plan *plan);

typedef struct {
    bt_updates updates;
    bt_order order;
    bt_rowwise_plan plan;
    int64_t *match_starts; // by row, and one more
    int tile_side;
    int strips;
} bt_rowwise_analysis;

typedef struct {
    bt_kernel size_rows, match_entries;
} bt_rowwise_kernels;

bt_rowwise_kernels bt_get_rowwise_kernels(void);

BT_END_C
