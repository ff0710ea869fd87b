// The classic families' exported functions, which only gather their arguments.
#include "classic.h"
#include "real.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and lists cannot be put in parentheses

#define GATHERED(...)                                                                              \
    &(bt_classic_arguments){.caller = __func__,                                                    \
                            .handle = handle,                                                      \
                            .rows = m,                                                             \
                            .entries = nnz,                                                        \
                            .descr = descr,                                                        \
                            .values = val,                                                         \
                            .row_ptr = row_ptr,                                                    \
                            .col_ind = col_ind,                                                    \
                            .info = info,                                                          \
                            .policy = policy,                                                      \
                            .buffer = buffer,                                                      \
                            __VA_ARGS__}
#define LIST(...) __VA_ARGS__

// Each signature has a list of parameters, and one of arguments. Further ones are members.
#define DEFINE_ANALYSIS(name, parameters, arguments, ...)                                          \
    cusparseStatus_t cusparse##name parameters                                                     \
    {                                                                                              \
        return bt_classic_note_analysis(GATHERED(__VA_ARGS__),                                     \
                                        BT_CALL_REAL(name, LIST arguments));                       \
    }

#define DEFINE_COMPUTE(name, parameters, arguments, ...)                                           \
    cusparseStatus_t cusparse##name parameters                                                     \
    {                                                                                              \
        cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;                                         \
        return bt_classic_compute(GATHERED(__VA_ARGS__), &status)                                  \
                   ? status                                                                        \
                   : BT_CALL_REAL(name, LIST arguments);                                           \
    }

#define MATRIX(T) cusparseMatDescr_t descr, T *val, const int *row_ptr, const int *col_ind
#define MATRIX_ARGUMENTS descr, val, row_ptr, col_ind
#define ENDING cusparseSolvePolicy_t policy, void *buffer

#define CSR_FACTOR(DEFINE, name, T, Info, ...)                                                     \
    DEFINE(name, (cusparseHandle_t handle, int m, int nnz, MATRIX(T), Info info, ENDING),          \
           (handle, m, nnz, MATRIX_ARGUMENTS, info, policy, buffer), .block_dim = 1, .columns = 1, \
           __VA_ARGS__)

#define BSR_FACTOR(DEFINE, name, T, Info, ...)                                                     \
    DEFINE(name,                                                                                   \
           (cusparseHandle_t handle, cusparseDirection_t dir, int m, int nnz, MATRIX(T), int dim,  \
            Info info, ENDING),                                                                    \
           (handle, dir, m, nnz, MATRIX_ARGUMENTS, dim, info, policy, buffer), .direction = dir,   \
           .block_dim = dim, .columns = 1, __VA_ARGS__)

#define SOLVE_START cusparseHandle_t handle, cusparseDirection_t dir, cusparseOperation_t op
#define SOLVE_MEMBERS(TYPE)                                                                        \
    .kind = BT_CLASSIC_SOLVE, .type = TYPE, .direction = dir, .op = op, .block_dim = dim

#define BSRSV2(X, T, TYPE)                                                                         \
    DEFINE_ANALYSIS(                                                                               \
        X##bsrsv2_analysis,                                                                        \
        (SOLVE_START, int m, int nnz, MATRIX(const T), int dim, bsrsv2Info_t info, ENDING),        \
        (handle, dir, op, m, nnz, MATRIX_ARGUMENTS, dim, info, policy, buffer),                    \
        SOLVE_MEMBERS(TYPE), .columns = 1)                                                         \
    DEFINE_COMPUTE(                                                                                \
        X##bsrsv2_solve,                                                                           \
        (SOLVE_START, int m, int nnz, const T *alpha, MATRIX(const T), int dim, bsrsv2Info_t info, \
         const T *x, T *y, ENDING),                                                                \
        (handle, dir, op, m, nnz, alpha, MATRIX_ARGUMENTS, dim, info, x, y, policy, buffer),       \
        SOLVE_MEMBERS(TYPE), .columns = 1, .alpha = alpha, .x = x, .x_ld = (int64_t)m * dim,       \
        .y = y, .y_ld = (int64_t)m * dim)

#define BSRSM2(X, T, TYPE)                                                                         \
    DEFINE_ANALYSIS(                                                                               \
        X##bsrsm2_analysis,                                                                        \
        (SOLVE_START, cusparseOperation_t op_xy, int m, int n, int nnz, MATRIX(const T), int dim,  \
         bsrsm2Info_t info, ENDING),                                                               \
        (handle, dir, op, op_xy, m, n, nnz, MATRIX_ARGUMENTS, dim, info, policy, buffer),          \
        SOLVE_MEMBERS(TYPE), .dense_op = op_xy, .columns = n)                                      \
    DEFINE_COMPUTE(X##bsrsm2_solve,                                                                \
                   (SOLVE_START, cusparseOperation_t op_xy, int m, int n, int nnz, const T *alpha, \
                    MATRIX(const T), int dim, bsrsm2Info_t info, const T *x, int ldx, T *y,        \
                    int ldy, ENDING),                                                              \
                   (handle, dir, op, op_xy, m, n, nnz, alpha, MATRIX_ARGUMENTS, dim, info, x, ldx, \
                    y, ldy, policy, buffer),                                                       \
                   SOLVE_MEMBERS(TYPE), .dense_op = op_xy, .columns = n, .alpha = alpha, .x = x,   \
                   .x_ld = ldx, .y = y, .y_ld = ldy)

#define BOOST(name, T, Info)                                                                       \
    cusparseStatus_t cusparse##name(cusparseHandle_t handle, Info info, int enable, double *tol,   \
                                    T *value)                                                      \
    {                                                                                              \
        return bt_classic_note_boost(info, enable != 0,                                            \
                                     BT_CALL_REAL(name, handle, info, enable, tol, value));        \
    }

#define FACTOR(FORMAT, X, family, Analysed, T, TYPE, KIND)                                         \
    FORMAT(DEFINE_ANALYSIS, X##family##_analysis, Analysed, family##Info_t, .kind = KIND,          \
           .type = TYPE)                                                                           \
    FORMAT(DEFINE_COMPUTE, X##family, T, family##Info_t, .kind = KIND, .type = TYPE)

#define TYPED_ROUTINES(X, T, TYPE)                                                                 \
    FACTOR(CSR_FACTOR, X, csrilu02, const T, T, TYPE, BT_CLASSIC_ILU)                              \
    FACTOR(CSR_FACTOR, X, csric02, const T, T, TYPE, BT_CLASSIC_IC)                                \
    FACTOR(BSR_FACTOR, X, bsrilu02, T, T, TYPE, BT_CLASSIC_ILU)                                    \
    FACTOR(BSR_FACTOR, X, bsric02, const T, T, TYPE, BT_CLASSIC_IC)                                \
    BSRSV2(X, T, TYPE)                                                                             \
    BSRSM2(X, T, TYPE)                                                                             \
    BOOST(X##csrilu02_numericBoost, T, csrilu02Info_t)                                             \
    BOOST(X##bsrilu02_numericBoost, T, bsrilu02Info_t)

// NOLINTEND(bugprone-macro-parentheses)

TYPED_ROUTINES(S, float, BT_FLOAT)
TYPED_ROUTINES(D, double, BT_DOUBLE)
TYPED_ROUTINES(C, cuComplex, BT_FLOAT_COMPLEX)
TYPED_ROUTINES(Z, cuDoubleComplex, BT_DOUBLE_COMPLEX)

#define INFO_ROUTINES(family, Family)                                                              \
    cusparseStatus_t cusparseX##family##_zeroPivot(cusparseHandle_t handle, family##Info_t info,   \
                                                   int *position)                                  \
    {                                                                                              \
        cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;                                         \
        return bt_classic_zero_pivot(handle, info, position, &status)                              \
                   ? status                                                                        \
                   : BT_CALL_REAL(X##family##_zeroPivot, handle, info, position);                  \
    }                                                                                              \
                                                                                                   \
    cusparseStatus_t cusparseDestroy##Family##Info(family##Info_t info)                            \
    {                                                                                              \
        bt_classic_forget(info);                                                                   \
        return BT_CALL_REAL(Destroy##Family##Info, info);                                          \
    }

INFO_ROUTINES(csrilu02, Csrilu02)
INFO_ROUTINES(csric02, Csric02)
INFO_ROUTINES(bsrilu02, Bsrilu02)
INFO_ROUTINES(bsric02, Bsric02)
INFO_ROUTINES(bsrsv2, Bsrsv2)
INFO_ROUTINES(bsrsm2, Bsrsm2)
