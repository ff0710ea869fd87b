// The generic dense descriptors.
#pragma once

#include "common/status.h"
#include "common/view.h"

// A vector is one column.
typedef struct {
    int64_t rows;
    int64_t cols;
    int64_t ld;
    const void *values;
    rocsparse_datatype data_type;
    rocsparse_order order;
    int batch_count;
    int64_t batch_stride;
} bt_dense_operand;

struct _rocsparse_dnvec_descr {
    bt_dense_operand array;
};

struct _rocsparse_dnmat_descr {
    bt_dense_operand array;
};

// Both take NULL.
static inline const bt_dense_operand *bt_vector_operand(rocsparse_const_dnvec_descr descr)
{
    return descr == NULL ? NULL : &descr->array;
}

static inline const bt_dense_operand *bt_matrix_operand(rocsparse_const_dnmat_descr descr)
{
    return descr == NULL ? NULL : &descr->array;
}

// The array or its transpose in plain form. A batch of one has the stride 0.
bt_dense bt_dense_view(const bt_dense_operand *array, bool transposed);
