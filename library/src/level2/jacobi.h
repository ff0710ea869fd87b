// Jacobi sweeps on a triangle of a CSR matrix. With op(triangle) = D + S, where D is its diagonal,
// a sweep is y = D^-1 (alpha x - S y). S y is an ordinary product, with a copy of the columns from
// which all else is struck.
#pragma once

#include "level2/jacobi_loops.h"

BT_BEGIN_C

// Positive.
size_t bt_jacobi_scratch_bytes(const bt_pattern *pattern, bt_type type);

// Blocks. `scratch` has any alignment and content, and belongs to `work` from now on. Gives the
// first row whose diagonal is zero or missing, or BT_NO_PIVOT.
rocsparse_status bt_jacobi_begin(const bt_queue *queue, const bt_jacobi_system *system,
                                 void *scratch, bt_jacobi_work *work, uint32_t *bad_pivot);

// Asynchronous; never allocates.
rocsparse_status bt_jacobi_sweep(const bt_queue *queue, const bt_jacobi_work *work);

// Blocks. The maximum norm of alpha x - (D + S) y, which is NaN if any element is. With
// `and_sweep`, a sweep follows, and shares the product.
rocsparse_status bt_jacobi_residual(const bt_queue *queue, const bt_jacobi_work *work,
                                    bool and_sweep, double *norm);

BT_END_C
