// csrmv and bsrmv. CSR is BSR with blocks of one.
#include "api/csr_arguments.h"
#include "api/mv.h"
#include "api/scalar.h"

#include <rocsparse/rocsparse.h>

typedef struct {
    const bt_csr_names *names;
    bt_pattern pattern;
    rocsparse_mat_descr descr;
    const void *values;
    bt_type type;
    rocsparse_direction dir;
    rocsparse_int block_dim;
} classic_matrix;

static rocsparse_status check_matrix(const char *caller, rocsparse_handle handle,
                                     rocsparse_operation trans, const classic_matrix *matrix)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_direction(caller, matrix->dir));
    BT_TRY(bt_check_operation(caller, "trans", trans));
    BT_TRY(bt_check_csr(caller, matrix->names, &matrix->pattern));
    BT_TRY(bt_check_pointer(caller, "descr", matrix->descr));
    BT_TRY(bt_check_array(caller, "val", matrix->values, matrix->pattern.entries));
    BT_TRY(bt_check_block_dim(caller, matrix->block_dim));
    return bt_mv_check_type(caller, matrix->descr->type, &matrix->pattern, matrix->block_dim);
}

static rocsparse_status multiply(const char *caller, rocsparse_handle handle, classic_matrix matrix,
                                 bt_mv_operands operands)
{
    BT_TRY(check_matrix(caller, handle, operands.trans, &matrix));
    matrix.pattern.base = (int)matrix.descr->base;
    const bt_values values =
        bt_block_values(matrix.values, matrix.type, matrix.dir, matrix.block_dim);
    return bt_mv(caller, handle, matrix.descr, &matrix.pattern, &values, &operands);
}

// The product balances its rows as it runs, so there is nothing to keep in the info or to clear.
static rocsparse_status analyse(const char *caller, rocsparse_handle handle,
                                rocsparse_operation trans, classic_matrix matrix,
                                rocsparse_mat_info info)
{
    BT_TRY(check_matrix(caller, handle, trans, &matrix));
    return bt_check_pointer(caller, "info", info);
}

static rocsparse_status clear(const char *caller, rocsparse_handle handle, rocsparse_mat_info info)
{
    BT_TRY(bt_check_handle(caller, handle));
    return bt_check_pointer(caller, "info", info);
}

rocsparse_status rocsparse_csrmv_clear(rocsparse_handle handle, rocsparse_mat_info info)
{
    return clear(__func__, handle, info);
}

rocsparse_status rocsparse_bsrmv_clear(rocsparse_handle handle, rocsparse_mat_info info)
{
    return clear(__func__, handle, info);
}

#define MATRIX(names, m, n, nnz, dir, block_dim)                                                   \
    (classic_matrix)                                                                               \
    {                                                                                              \
        &(names), bt_csr_pattern(m, n, nnz, row_ptr, col_ind), descr, val, BT_TYPE_AT(val), dir,   \
            block_dim                                                                              \
    }
#define CSR MATRIX(bt_plain_names, m, n, nnz, rocsparse_direction_row, 1)
#define BSR MATRIX(bt_block_names, mb, nb, nnzb, dir, block_dim)
#define OPERANDS                                                                                   \
    (bt_mv_operands)                                                                               \
    {                                                                                              \
        trans, alpha, x, beta, y                                                                   \
    }

#define DEFINE_CSRMV(function, X)                                                                  \
    rocsparse_status function(rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, \
                              rocsparse_int n, rocsparse_int nnz, const bt_value_##X *alpha,       \
                              rocsparse_mat_descr descr, const bt_value_##X *val,                  \
                              const rocsparse_int *row_ptr, const rocsparse_int *col_ind,          \
                              rocsparse_mat_info info __attribute__((unused)),                     \
                              const bt_value_##X *x, const bt_value_##X *beta, bt_value_##X *y)    \
    {                                                                                              \
        return multiply(__func__, handle, CSR, OPERANDS);                                          \
    }

#define DEFINE_BSRMV(function, X)                                                                  \
    rocsparse_status function(                                                                     \
        rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans,               \
        rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, const bt_value_##X *alpha,         \
        rocsparse_mat_descr descr, const bt_value_##X *val, const rocsparse_int *row_ptr,          \
        const rocsparse_int *col_ind, rocsparse_int block_dim,                                     \
        rocsparse_mat_info info __attribute__((unused)), const bt_value_##X *x,                    \
        const bt_value_##X *beta, bt_value_##X *y)                                                 \
    {                                                                                              \
        return multiply(__func__, handle, BSR, OPERANDS);                                          \
    }

#define DEFINE_CSRMV_ANALYSIS(function, X)                                                         \
    rocsparse_status function(rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, \
                              rocsparse_int n, rocsparse_int nnz, rocsparse_mat_descr descr,       \
                              const bt_value_##X *val, const rocsparse_int *row_ptr,               \
                              const rocsparse_int *col_ind, rocsparse_mat_info info)               \
    {                                                                                              \
        return analyse(__func__, handle, trans, CSR, info);                                        \
    }

#define DEFINE_BSRMV_ANALYSIS(function, X)                                                         \
    rocsparse_status function(                                                                     \
        rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans,               \
        rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr,         \
        const bt_value_##X *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,       \
        rocsparse_int block_dim, rocsparse_mat_info info)                                          \
    {                                                                                              \
        return analyse(__func__, handle, trans, BSR, info);                                        \
    }

DEFINE_CSRMV(rocsparse_scsrmv, s)
DEFINE_CSRMV(rocsparse_dcsrmv, d)
DEFINE_CSRMV(rocsparse_ccsrmv, c)
DEFINE_CSRMV(rocsparse_zcsrmv, z)

DEFINE_CSRMV_ANALYSIS(rocsparse_scsrmv_analysis, s)
DEFINE_CSRMV_ANALYSIS(rocsparse_dcsrmv_analysis, d)
DEFINE_CSRMV_ANALYSIS(rocsparse_ccsrmv_analysis, c)
DEFINE_CSRMV_ANALYSIS(rocsparse_zcsrmv_analysis, z)

DEFINE_BSRMV(rocsparse_sbsrmv, s)
DEFINE_BSRMV(rocsparse_dbsrmv, d)
DEFINE_BSRMV(rocsparse_cbsrmv, c)
DEFINE_BSRMV(rocsparse_zbsrmv, z)

DEFINE_BSRMV_ANALYSIS(rocsparse_sbsrmv_analysis, s)
DEFINE_BSRMV_ANALYSIS(rocsparse_dbsrmv_analysis, d)
DEFINE_BSRMV_ANALYSIS(rocsparse_cbsrmv_analysis, c)
DEFINE_BSRMV_ANALYSIS(rocsparse_zbsrmv_analysis, z)
