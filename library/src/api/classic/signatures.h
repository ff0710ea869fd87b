// The parameters of the classic solves and factorizations, and of the calls on their infos.
// routine_table.h names one of these lists for each routine.
//
// A list applies P to each parameter: P(type, name, member). `member` is where
// bt_classic_arguments keeps it. X is the letter of the value type.
#pragma once

#include "api/scalar.h"

// Choices for P.
#define BT_AS_PARAMETER(type, name, member) type name
#define BT_AS_ARGUMENT(type, name, member) name
#define BT_KEEP_IN_GIVEN(type, name, member) given.member = (name)

#define BT_HANDLE(P) P(rocsparse_handle, handle, handle)
#define BT_INFO(P) P(rocsparse_mat_info, info, info)
#define BT_DESCR(P) P(rocsparse_mat_descr, descr, descr)
#define BT_DIRECTION(P) P(rocsparse_direction, dir, dir)
#define BT_POLICY(P) P(rocsparse_solve_policy, policy, policy)
#define BT_INT(P, name, member) P(rocsparse_int, name, member)
#define BT_OPERATION(P, name, member) P(rocsparse_operation, name, member)
#define BT_IN(P, X, name, member) P(const bt_value_##X *, name, member)
#define BT_OUT(P, X, name, member) P(bt_value_##X *, name, member)
#define BT_SCALE(P, X) BT_IN(P, X, alpha, alpha)

// ACCESS is BT_IN or BT_OUT.
#define BT_CSR_MATRIX(P, X, ACCESS)                                                                \
    BT_DESCR(P), ACCESS(P, X, val, val), P(const rocsparse_int *, row_ptr, row_ptr),               \
        P(const rocsparse_int *, col_ind, col_ind)
#define BT_BSR_MATRIX(P, X, ACCESS) BT_CSR_MATRIX(P, X, ACCESS), BT_INT(P, block_dim, block_dim)
#define BT_CSR_SIZES(P) BT_INT(P, m, rows), BT_INT(P, nnz, entries)
#define BT_BSR_SIZES(P) BT_INT(P, mb, rows), BT_INT(P, nnzb, entries)
#define BT_VECTORS(P, X) BT_IN(P, X, x, right_side), BT_OUT(P, X, y, solution)

// What each stage ends with.
#define BT_SIZE_TAIL(P) P(size_t *, buffer_size, buffer_size)
#define BT_COMPUTE_TAIL(P) BT_POLICY(P), P(void *, temp_buffer, buffer)
#define BT_ANALYSIS_TAIL(P) P(rocsparse_analysis_policy, analysis, analysis), BT_COMPUTE_TAIL(P)

#define BT_CSRSV_HEAD(P) BT_HANDLE(P), BT_OPERATION(P, trans, trans_a), BT_CSR_SIZES(P)
#define BT_CSRSV_SIZE(P, X)                                                                        \
    BT_CSRSV_HEAD(P), BT_CSR_MATRIX(P, X, BT_IN), BT_INFO(P), BT_SIZE_TAIL(P)
#define BT_CSRSV_ANALYSIS(P, X)                                                                    \
    BT_CSRSV_HEAD(P), BT_CSR_MATRIX(P, X, BT_IN), BT_INFO(P), BT_ANALYSIS_TAIL(P)
#define BT_CSRSV_OPERANDS(P, X)                                                                    \
    BT_SCALE(P, X), BT_CSR_MATRIX(P, X, BT_IN), BT_INFO(P), BT_VECTORS(P, X), BT_COMPUTE_TAIL(P)
#define BT_CSRSV_COMPUTE(P, X) BT_CSRSV_HEAD(P), BT_CSRSV_OPERANDS(P, X)

#define BT_BSRSV_HEAD(P)                                                                           \
    BT_HANDLE(P), BT_DIRECTION(P), BT_OPERATION(P, trans, trans_a), BT_BSR_SIZES(P)
#define BT_BSRSV_SIZE(P, X)                                                                        \
    BT_BSRSV_HEAD(P), BT_BSR_MATRIX(P, X, BT_IN), BT_INFO(P), BT_SIZE_TAIL(P)
#define BT_BSRSV_ANALYSIS(P, X)                                                                    \
    BT_BSRSV_HEAD(P), BT_BSR_MATRIX(P, X, BT_IN), BT_INFO(P), BT_ANALYSIS_TAIL(P)
#define BT_BSRSV_COMPUTE(P, X)                                                                     \
    BT_BSRSV_HEAD(P), BT_SCALE(P, X), BT_BSR_MATRIX(P, X, BT_IN), BT_INFO(P), BT_VECTORS(P, X),    \
        BT_COMPUTE_TAIL(P)

#define BT_CSRSM_HEAD(P, X, ACCESS)                                                                \
    BT_HANDLE(P), BT_OPERATION(P, trans_A, trans_a), BT_OPERATION(P, trans_B, trans_dense),        \
        BT_INT(P, m, rows), BT_INT(P, nrhs, columns), BT_INT(P, nnz, entries), BT_SCALE(P, X),     \
        BT_CSR_MATRIX(P, X, BT_IN), ACCESS(P, X, B, right_side), BT_INT(P, ldb, right_side_ld),    \
        BT_INFO(P)
#define BT_CSRSM_SIZE(P, X) BT_CSRSM_HEAD(P, X, BT_IN), BT_POLICY(P), BT_SIZE_TAIL(P)
#define BT_CSRSM_ANALYSIS(P, X) BT_CSRSM_HEAD(P, X, BT_IN), BT_ANALYSIS_TAIL(P)
#define BT_CSRSM_COMPUTE(P, X) BT_CSRSM_HEAD(P, X, BT_OUT), BT_COMPUTE_TAIL(P)

// Here the letter is T, since a parameter is called X.
#define BT_BSRSM_HEAD(P)                                                                           \
    BT_HANDLE(P), BT_DIRECTION(P), BT_OPERATION(P, trans_A, trans_a),                              \
        BT_OPERATION(P, trans_X, trans_dense), BT_INT(P, mb, rows), BT_INT(P, nrhs, columns),      \
        BT_INT(P, nnzb, entries)
#define BT_BSRSM_SIZE(P, T)                                                                        \
    BT_BSRSM_HEAD(P), BT_BSR_MATRIX(P, T, BT_IN), BT_INFO(P), BT_SIZE_TAIL(P)
#define BT_BSRSM_ANALYSIS(P, T)                                                                    \
    BT_BSRSM_HEAD(P), BT_BSR_MATRIX(P, T, BT_IN), BT_INFO(P), BT_ANALYSIS_TAIL(P)
#define BT_BSRSM_COMPUTE(P, T)                                                                     \
    BT_BSRSM_HEAD(P), BT_SCALE(P, T), BT_BSR_MATRIX(P, T, BT_IN), BT_INFO(P),                      \
        BT_IN(P, T, B, right_side), BT_INT(P, ldb, right_side_ld), BT_OUT(P, T, X, solution),      \
        BT_INT(P, ldx, solution_ld), BT_COMPUTE_TAIL(P)

#define BT_CSR_FACTOR_HEAD(P, X, ACCESS)                                                           \
    BT_HANDLE(P), BT_CSR_SIZES(P), BT_CSR_MATRIX(P, X, ACCESS), BT_INFO(P)
#define BT_CSR_FACTOR_SIZE(P, X) BT_CSR_FACTOR_HEAD(P, X, BT_IN), BT_SIZE_TAIL(P)
#define BT_CSR_FACTOR_ANALYSIS(P, X) BT_CSR_FACTOR_HEAD(P, X, BT_IN), BT_ANALYSIS_TAIL(P)
#define BT_CSR_FACTOR_COMPUTE(P, X) BT_CSR_FACTOR_HEAD(P, X, BT_OUT), BT_COMPUTE_TAIL(P)

#define BT_BSR_FACTOR_HEAD(P, X, ACCESS)                                                           \
    BT_HANDLE(P), BT_DIRECTION(P), BT_BSR_SIZES(P), BT_BSR_MATRIX(P, X, ACCESS), BT_INFO(P)
#define BT_BSR_FACTOR_SIZE(P, X) BT_BSR_FACTOR_HEAD(P, X, BT_IN), BT_SIZE_TAIL(P)
#define BT_BSR_FACTOR_ANALYSIS(P, X) BT_BSR_FACTOR_HEAD(P, X, BT_IN), BT_ANALYSIS_TAIL(P)
#define BT_BSR_FACTOR_COMPUTE(P, X) BT_BSR_FACTOR_HEAD(P, X, BT_OUT), BT_COMPUTE_TAIL(P)

// The calls on an info pass their arguments on as they are, so these need no members.
#define BT_CLEAR(P) BT_HANDLE(P), BT_INFO(P)
#define BT_CSRSV_CLEAR(P) BT_HANDLE(P), BT_DESCR(P), BT_INFO(P)
#define BT_PIVOT_QUERY(P) BT_HANDLE(P), BT_INFO(P), P(rocsparse_int *, position, )
#define BT_CSRSV_PIVOT_QUERY(P) BT_CSRSV_CLEAR(P), P(rocsparse_int *, position, )
#define BT_SET_TOLERANCE(P) BT_HANDLE(P), BT_INFO(P), P(double, tolerance, )
#define BT_GET_TOLERANCE(P) BT_HANDLE(P), BT_INFO(P), P(double *, tolerance, )

// The tolerance has the real type of R.
#define BT_BOOST(P, R, X)                                                                          \
    BT_HANDLE(P), BT_INFO(P), P(int, enable_boost, ), P(const bt_real_##R *, boost_tol, ),         \
        BT_IN(P, X, boost_val, )
