// The kernels of a factorization's flow (analysis/gpu/flow_layout.h), and their arguments. They
// change nothing of the caller's until all nodes are known to be ordinary. If one is not, the
// panels that follow do the work instead.
#pragma once

#include "precond/gpu/factor_kernels.h"

BT_BEGIN_C

typedef struct {
    const bt_slot *slots;
    const bt_slice *slices;
    bt_cell_layout cells;
    bt_flow_layout flow;
    bt_scratch scratch;
    bt_pivots *pivots;
    void *values;
    void *diagonal;
    int64_t entries;
    int64_t items;       // for waves; for workgroups with cells
    int64_t panel_items; // a ticket counter that stands here leaves the panels nothing to do
    bt_factor_kind kind;
    bool boost;
} bt_flow_work;

BT_DECLARE_TYPED(bt_kernel, bt_flow_kernel, (bool by_cells));
BT_DECLARE_TYPED(bt_kernel, bt_flow_outcome_kernel, (void));

BT_END_C
