// The analysis that adds borders to a block factorization's plan.
#pragma once

#include "analysis/gpu/order.h"

BT_BEGIN_C

// Leaves the plan without them where they cannot serve: for a missing diagonal, ILU0 of an
// unsymmetric pattern, large blocks, or very many triangles. Reuses the workspace. Blocks.
rocsparse_status bt_plan_borders(const bt_queue *queue, const bt_factor_analysis *rows,
                                 bt_workspace *space, bt_factor_plan *plan);

void bt_free_borders(bt_border_memory *memory);

// What the kernels find out, each as 0 or 1.
typedef struct {
    int32_t lacks_mirror;
    int32_t shares_edges;
    int32_t uses_board;
} bt_border_findings;

typedef struct {
    bt_factor_layout factor;
    const int32_t *levels;
    bt_order_work order;
    bt_border_layout layout;
    bt_factor_row *parted_rows; // for bt_cut_slices
    int32_t *slot_of;
    int64_t *thread_of;       // by slot: who has the diagonal block, counted through all slices
    int64_t *triangle_starts; // by edge
    bt_border_findings *findings;
    int32_t edges;
    int side;
    bool hermitian;
    bool may_use_board;
} bt_border_analysis;

bt_kernel bt_key_borders_kernel(void);
bt_kernel bt_place_borders_kernel(void);
bt_kernel bt_describe_borders_kernel(void);
bt_kernel bt_seat_diagonals_kernel(void);
bt_kernel bt_describe_edges_kernel(void);
bt_kernel bt_list_triangles_kernel(void);

BT_END_C
