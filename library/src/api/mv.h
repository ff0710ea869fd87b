// What the classic and the generic product calls share.
#pragma once

#include "api/mat_descr.h"
#include "level2/product.h"

// The operands of y = alpha op(A) x + beta y other than A, as the caller passed them.
typedef struct {
    rocsparse_operation trans;
    const void *alpha;
    const void *x;
    const void *beta;
    void *y;
} bt_mv_operands;

// Whether a product takes a matrix of this type and shape.
rocsparse_status bt_mv_check_type(const char *caller, rocsparse_matrix_type type,
                                  const bt_pattern *pattern, int block_dim);

// Checks the scalars and the vectors, and starts the product. All else has passed its checks.
rocsparse_status bt_mv(const char *caller, rocsparse_handle handle,
                       const struct _rocsparse_mat_descr *descr, const bt_pattern *pattern,
                       const bt_values *values, const bt_mv_operands *operands);
