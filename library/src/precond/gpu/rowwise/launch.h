// Running the rowwise algorithm.
#pragma once

#include "precond/gpu/call.h"
#include "precond/gpu/rowwise/layout.h"

BT_BEGIN_C

// Scalar rows with no more pivots than this have a kernel with fewer registers.
enum { BT_FEW_PIVOTS = 4 };

static inline bt_kernel_kind bt_rowwise_kernel_kind(const bt_rowwise_plan *plan, int block_dim)
{
    return block_dim == 1 && plan->most_pivots <= BT_FEW_PIVOTS ? BT_KERNEL_SHORT_ROWWISE
                                                                : BT_KERNEL_ROWWISE;
}

// As a fall-back, it does nothing unless the kernels before it have given up.
rocsparse_status bt_launch_rowwise(const bt_queue *queue, const bt_rowwise_plan *plan, bt_type type,
                                   bt_handoff handoff, const bt_factor_call *call,
                                   bool is_fallback);

typedef struct {
    bt_factor_call call;
    bt_rowwise_plan plan;
    int64_t waves;
    bool is_fallback;
} bt_rowwise_work;

BT_DECLARE_TYPED(bt_kernel, bt_rowwise_kernel, (bt_kernel_kind, bt_handoff, int block_dim));

BT_END_C
