// The generic product.
#include "api/check.h"
#include "api/generic/dense.h"
#include "api/generic/spmat.h"
#include "api/mv.h"

#include <rocsparse/rocsparse.h>

// No stage uses the buffer, but callers allocate it and may take NULL for a failure.
enum { BUFFER_BYTES = 4 };

static rocsparse_status check_vector(const char *caller, const char *name,
                                     const bt_dense_operand *vector,
                                     rocsparse_datatype compute_type, int64_t blocks, int block_dim)
{
    BT_TRY(bt_check(vector->data_type == compute_type, rocsparse_status_not_implemented, caller,
                    name, "is not of the compute type"));
    BT_TRY(bt_check(vector->batch_count == 1, rocsparse_status_not_implemented, caller, name,
                    "is a batch"));
    return bt_check(vector->rows / block_dim >= blocks, rocsparse_status_invalid_size, caller, name,
                    "is too short for the matrix");
}

static rocsparse_status check_vectors(const char *caller, const bt_matrix *matrix,
                                      rocsparse_operation trans, const bt_dense_operand *x,
                                      const bt_dense_operand *y, rocsparse_datatype compute_type)
{
    const bool transposed = trans != rocsparse_operation_none;
    const int64_t rows = transposed ? matrix->pattern.columns : matrix->pattern.rows;
    const int64_t columns = transposed ? matrix->pattern.rows : matrix->pattern.columns;
    BT_TRY(check_vector(caller, "x", x, compute_type, columns, matrix->values.block_dim));
    return check_vector(caller, "y", y, compute_type, rows, matrix->values.block_dim);
}

static rocsparse_status check_choices(const char *caller, rocsparse_operation trans,
                                      rocsparse_datatype compute_type, rocsparse_spmv_alg alg,
                                      rocsparse_spmv_stage stage)
{
    BT_TRY(bt_check_operation(caller, "trans", trans));
    BT_TRY(bt_check_datatype(caller, "compute_type", compute_type));
    BT_TRY(bt_check_enum(caller, "alg", alg, rocsparse_spmv_alg_default, rocsparse_spmv_alg_sell));
    return bt_check_enum(caller, "stage", stage, rocsparse_spmv_stage_buffer_size,
                         rocsparse_spmv_stage_compute);
}

static rocsparse_status view_matrix(const char *caller, rocsparse_const_spmat_descr A,
                                    rocsparse_datatype compute_type, bt_matrix *matrix)
{
    BT_TRY(bt_spmat_view(caller, A, compute_type, matrix));
    BT_TRY(
        bt_check(A->batch_count == 1, rocsparse_status_not_implemented, caller, "A", "is a batch"));
    return bt_mv_check_type(caller, A->attributes.type, &matrix->pattern, matrix->values.block_dim);
}

rocsparse_status rocsparse_spmv(rocsparse_handle handle, rocsparse_operation trans,
                                const void *alpha, rocsparse_const_spmat_descr A,
                                rocsparse_const_dnvec_descr x, const void *beta,
                                rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                rocsparse_spmv_alg alg, rocsparse_spmv_stage stage,
                                size_t *buffer_size, void *temp_buffer)
{
    (void)temp_buffer;
    BT_TRY(bt_check_handle(__func__, handle));
    BT_TRY(check_choices(__func__, trans, compute_type, alg, stage));
    BT_NEED(alpha);
    BT_NEED(A);
    BT_NEED(x);
    BT_NEED(beta);
    BT_NEED(y);
    bt_matrix matrix;
    BT_TRY(view_matrix(__func__, A, compute_type, &matrix));
    BT_TRY(check_vectors(__func__, &matrix, trans, &x->array, &y->array, compute_type));
    if (stage == rocsparse_spmv_stage_buffer_size) {
        BT_NEED(buffer_size);
        *buffer_size = BUFFER_BYTES;
    }
    if (stage != rocsparse_spmv_stage_compute) {
        return rocsparse_status_success;
    }
    struct _rocsparse_mat_descr attributes = A->attributes;
    if (alg == rocsparse_spmv_alg_coo_atomic) {
        attributes.storage_mode = rocsparse_storage_mode_unsorted;
    }
    const bt_mv_operands operands = {trans, alpha, x->array.values, beta, (void *)y->array.values};
    return bt_mv(__func__, handle, &attributes, &matrix.pattern, &matrix.values, &operands);
}
