// The factorization kernels and their arguments.
#pragma once

#include "analysis/gpu/layout.h"
#include "common/gpu/scratch.h"
#include "common/gpu/typed.h"
#include "precond/factor.h"

BT_BEGIN_C

typedef struct {
    bt_factor_layout layout;
    const bt_slice *slices;
    bt_border_layout borders;
    bt_scratch scratch;
    bt_pivots *pivots;
    void *values;
    int64_t values_stride;
    void *diagonal;
    int64_t entries; // of one instance in the shadow
    int64_t items;   // one for each wave; with borders, for each workgroup
    bt_block_form block;
    int32_t rows;
    int32_t batch;
    bt_factor_kind kind;
    bool boost;
} bt_factor_work;

// Scalar rows with no more pivots than this have a kernel with fewer registers.
enum { BT_FEW_PIVOTS = 4 };

BT_DECLARE_TYPED(bt_kernel, bt_factor_kernel, (bt_handoff, int block_dim, bool few_pivots));

BT_END_C
