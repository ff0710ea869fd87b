// Each workgroup leaves its share of a pass's sums in memory, and the last to finish adds them up
// in a fixed order. So a pass is one launch, and repeats its bits.
#pragma once

#include "runtime/gpu/launch.h"
#include "solve/pass.h"

BT_BEGIN_C

enum { MOST_PASS_GROUPS = 1024 };

typedef struct {
    double re[MOST_PASS_GROUPS];
    double im[MOST_PASS_GROUPS];
    double squares[MOST_PASS_GROUPS];
    uint64_t finished_groups; // zero between passes
} partial_sums;

typedef struct {
    vector_pass pass;
    pass_space space;
    partial_sums *partials;
} pass_work;

bt_kernel pass_kernel(pass_kind kind, bool is_complex);

typedef struct {
    const krylov_scalars *from;
    krylov_scalars *to;
} report_work;

// For one workgroup.
bt_kernel report_kernel(void);

BT_END_C
