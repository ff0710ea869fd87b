// The classic routines: each swaps the real library's objects for their twins, and calls Baton's.
#include "api/scalar.h"
#include "routines.h"
#include "twins.h"

// A parameter list applies P to each type and name. X is the value type's letter.
#define HANDLE(P) P(rocsparse_handle, handle)
#define INFO(P) P(rocsparse_mat_info, info)
#define DESCR(P) P(rocsparse_mat_descr, descr)
#define INT(P, name) P(rocsparse_int, name)
#define OPERATION(P, name) P(rocsparse_operation, name)
#define DIRECTION(P) P(rocsparse_direction, dir)
#define IN(P, X, name) P(const bt_value_##X *, name)
#define OUT(P, X, name) P(bt_value_##X *, name)
#define POLICY(P) P(rocsparse_solve_policy, policy)
#define POSITION(P) P(rocsparse_int *, position)

#define CSR(P, X, VALUES)                                                                          \
    DESCR(P), VALUES(P, X, val), P(const rocsparse_int *, row_ptr),                                \
        P(const rocsparse_int *, col_ind)
#define BSR(P, X, VALUES) CSR(P, X, VALUES), INT(P, block_dim)
#define SIZE(P) P(size_t *, buffer_size)
#define COMPUTE(P) POLICY(P), P(void *, temp_buffer)
#define ANALYSIS(P) P(rocsparse_analysis_policy, analysis), COMPUTE(P)

#define CSRSV(P) HANDLE(P), OPERATION(P, trans), INT(P, m), INT(P, nnz)
#define CSRSV_SIZE(P, X) CSRSV(P), CSR(P, X, IN), INFO(P), SIZE(P)
#define CSRSV_ANALYSIS(P, X) CSRSV(P), CSR(P, X, IN), INFO(P), ANALYSIS(P)
#define CSRSV_COMPUTE(P, X)                                                                        \
    CSRSV(P), IN(P, X, alpha), CSR(P, X, IN), INFO(P), IN(P, X, x), OUT(P, X, y), COMPUTE(P)

#define BSRSV(P) HANDLE(P), DIRECTION(P), OPERATION(P, trans), INT(P, mb), INT(P, nnzb)
#define BSRSV_SIZE(P, X) BSRSV(P), BSR(P, X, IN), INFO(P), SIZE(P)
#define BSRSV_ANALYSIS(P, X) BSRSV(P), BSR(P, X, IN), INFO(P), ANALYSIS(P)
#define BSRSV_COMPUTE(P, X)                                                                        \
    BSRSV(P), IN(P, X, alpha), BSR(P, X, IN), INFO(P), IN(P, X, x), OUT(P, X, y), COMPUTE(P)

#define CSRSM(P, X, DENSE)                                                                         \
    HANDLE(P), OPERATION(P, trans_A), OPERATION(P, trans_B), INT(P, m), INT(P, nrhs), INT(P, nnz), \
        IN(P, X, alpha), CSR(P, X, IN), DENSE(P, X, B), INT(P, ldb), INFO(P)
#define CSRSM_SIZE(P, X) CSRSM(P, X, IN), POLICY(P), SIZE(P)
#define CSRSM_ANALYSIS(P, X) CSRSM(P, X, IN), ANALYSIS(P)
#define CSRSM_COMPUTE(P, X) CSRSM(P, X, OUT), COMPUTE(P)

#define BSRSM(P)                                                                                   \
    HANDLE(P), DIRECTION(P), OPERATION(P, trans_A), OPERATION(P, trans_X), INT(P, mb),             \
        INT(P, nrhs), INT(P, nnzb)
#define BSRSM_SIZE(P, T) BSRSM(P), BSR(P, T, IN), INFO(P), SIZE(P)
#define BSRSM_ANALYSIS(P, T) BSRSM(P), BSR(P, T, IN), INFO(P), ANALYSIS(P)
#define BSRSM_COMPUTE(P, T)                                                                        \
    BSRSM(P), IN(P, T, alpha), BSR(P, T, IN), INFO(P), IN(P, T, B), INT(P, ldb), OUT(P, T, X),     \
        INT(P, ldx), COMPUTE(P)

#define CSR_FACTOR(P, X, VALUES) HANDLE(P), INT(P, m), INT(P, nnz), CSR(P, X, VALUES), INFO(P)
#define CSR_FACTOR_SIZE(P, X) CSR_FACTOR(P, X, IN), SIZE(P)
#define CSR_FACTOR_ANALYSIS(P, X) CSR_FACTOR(P, X, IN), ANALYSIS(P)
#define CSR_FACTOR_COMPUTE(P, X) CSR_FACTOR(P, X, OUT), COMPUTE(P)

#define BSR_FACTOR(P, X, VALUES)                                                                   \
    HANDLE(P), DIRECTION(P), INT(P, mb), INT(P, nnzb), BSR(P, X, VALUES), INFO(P)
#define BSR_FACTOR_SIZE(P, X) BSR_FACTOR(P, X, IN), SIZE(P)
#define BSR_FACTOR_ANALYSIS(P, X) BSR_FACTOR(P, X, IN), ANALYSIS(P)
#define BSR_FACTOR_COMPUTE(P, X) BSR_FACTOR(P, X, OUT), COMPUTE(P)

#define CLEAR(P, X) HANDLE(P), INFO(P)
#define PIVOT(P, X) HANDLE(P), INFO(P), POSITION(P)
#define CSRSV_CLEAR(P, X) HANDLE(P), DESCR(P), INFO(P)
#define CSRSV_PIVOT(P, X) HANDLE(P), DESCR(P), INFO(P), POSITION(P)
#define SET_TOLERANCE(P, X) HANDLE(P), INFO(P), P(double, tolerance)
#define GET_TOLERANCE(P, X) HANDLE(P), INFO(P), P(double *, tolerance)
#define BOOST_WITH(P, R, X)                                                                        \
    HANDLE(P), INFO(P), P(int, enable_boost), P(const bt_real_##R *, boost_tol), IN(P, X, boost_val)
#define BOOST(P, X) BOOST_WITH(P, X, X)
#define MIXED_BOOST(P, X) BOOST_WITH(P, d, X)
#define REPORT(P, X)                                                                               \
    HANDLE(P), INFO(P), OPERATION(P, trans), P(rocsparse_fill_mode, fill_mode),                    \
        P(const baton_report **, report)

#define PARAMETER(type, name) type name
#define ARGUMENT(type, name) name

#define DEFINE_MATRIX_ROUTINE(name, SHAPE, X)                                                      \
    rocsparse_status name(SHAPE(PARAMETER, X))                                                     \
    {                                                                                              \
        struct _rocsparse_mat_descr copy;                                                          \
        BT_TRY(bt_swap_handle(__func__, &handle));                                                 \
        BT_TRY(bt_swap_descr(__func__, &descr, &copy));                                            \
        BT_TRY(bt_swap_info(__func__, &info));                                                     \
        return bt_own_##name(SHAPE(ARGUMENT, X));                                                  \
    }

#define DEFINE_INFO_ROUTINE(name, SHAPE, X)                                                        \
    rocsparse_status name(SHAPE(PARAMETER, X))                                                     \
    {                                                                                              \
        BT_TRY(bt_swap_handle(__func__, &handle));                                                 \
        BT_TRY(bt_swap_info(__func__, &info));                                                     \
        return bt_own_##name(SHAPE(ARGUMENT, X));                                                  \
    }

BT_MATRIX_ROUTINES(DEFINE_MATRIX_ROUTINE)
BT_INFO_ROUTINES(DEFINE_INFO_ROUTINE)

rocsparse_status baton_get_solve_plan(rocsparse_mat_info info, rocsparse_operation trans,
                                      rocsparse_fill_mode fill_mode, int64_t *levels,
                                      size_t *plan_bytes)
{
    BT_TRY(bt_swap_info(__func__, &info));
    return bt_own_baton_get_solve_plan(info, trans, fill_mode, levels, plan_bytes);
}

rocsparse_status baton_destroy_report(const baton_report *report)
{
    return bt_own_baton_destroy_report(report);
}
