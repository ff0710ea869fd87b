// The core under csritsv and spitsv. One analysis serves every triangle and operation: a solve
// makes the plan that it lacks.
#pragma once

#include "api/call.h"

// Named as the caller's arguments, which are in host memory. The last two are real, and may be
// NULL.
typedef struct {
    rocsparse_int *nmaxiter;
    rocsparse_int nfreeiter;
    const void *tol;
    void *history;
} bt_iteration;

typedef struct {
    rocsparse_operation trans;
    const void *alpha;
    const void *x;
    void *y;
    void *buffer; // may be NULL for a matrix without entries
} bt_iterative_operands;

rocsparse_status bt_iterative_buffer_size(const bt_call *call, size_t *bytes);

// Both block.
rocsparse_status bt_iterative_analyse(const bt_call *call, rocsparse_analysis_policy policy);
rocsparse_status bt_iterative_solve(const bt_call *call, const bt_iteration *iteration,
                                    const bt_iterative_operands *operands);
