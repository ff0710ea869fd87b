// The classic families' exported functions, which only gather their arguments.
#include "classic.h"
#include "real.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and lists cannot be put in parentheses

#define LIST(...) __VA_ARGS__

// `arguments` are the real routine's, from the members of `g`. Further ones set members.
#define DEFINE(stage, name, parameters, arguments, ...)                                            \
    static cusparseStatus_t real_##name(const bt_classic_arguments *g)                             \
    {                                                                                              \
        return BT_CALL_REAL(name, g->handle, LIST arguments, g->policy, g->buffer);                \
    }                                                                                              \
                                                                                                   \
    cusparseStatus_t cusparse##name(cusparseHandle_t handle, LIST parameters,                      \
                                    cusparseSolvePolicy_t policy, void *buffer)                    \
    {                                                                                              \
        const bt_classic_arguments given = {.caller = __func__,                                    \
                                            .handle = handle,                                      \
                                            .rows = m,                                             \
                                            .entries = nnz,                                        \
                                            .descr = descr,                                        \
                                            .values = (void *)val,                                 \
                                            .row_ptr = row_ptr,                                    \
                                            .col_ind = col_ind,                                    \
                                            .info = info,                                          \
                                            .policy = policy,                                      \
                                            .buffer = buffer,                                      \
                                            __VA_ARGS__};                                          \
        return bt_classic_##stage(&given, real_##name);                                            \
    }

#define MATRIX(T) cusparseMatDescr_t descr, T *val, const int *row_ptr, const int *col_ind
#define ARRAYS g->descr, g->values, g->row_ptr, g->col_ind
#define BLOCKS ARRAYS, g->block_dim, g->info

#define CSR_FACTOR(stage, name, T, Info, ...)                                                      \
    DEFINE(stage, name, (int m, int nnz, MATRIX(T), Info info),                                    \
           (g->rows, g->entries, ARRAYS, g->info), .block_dim = 1, .columns = 1, __VA_ARGS__)

#define BSR_FACTOR(stage, name, T, Info, ...)                                                      \
    DEFINE(stage, name, (cusparseDirection_t dir, int m, int nnz, MATRIX(T), int dim, Info info),  \
           (g->direction, g->rows, g->entries, BLOCKS), .direction = dir, .block_dim = dim,        \
           .columns = 1, __VA_ARGS__)

#define SOLVE_MEMBERS(TYPE)                                                                        \
    .kind = BT_CLASSIC_SOLVE, .type = TYPE, .direction = dir, .op = op, .block_dim = dim

#define VECTOR_PARAMETERS cusparseDirection_t dir, cusparseOperation_t op, int m, int nnz
#define VECTOR_ARGUMENTS g->direction, g->op, g->rows, g->entries
#define BSRSV2(X, T, TYPE)                                                                         \
    DEFINE(analyse, X##bsrsv2_analysis,                                                            \
           (VECTOR_PARAMETERS, MATRIX(const T), int dim, bsrsv2Info_t info),                       \
           (VECTOR_ARGUMENTS, BLOCKS), SOLVE_MEMBERS(TYPE), .columns = 1)                          \
    DEFINE(compute, X##bsrsv2_solve,                                                               \
           (VECTOR_PARAMETERS, const T *alpha, MATRIX(const T), int dim, bsrsv2Info_t info,        \
            const T *x, T *y),                                                                     \
           (VECTOR_ARGUMENTS, g->alpha, BLOCKS, g->x, g->y), SOLVE_MEMBERS(TYPE), .columns = 1,    \
           .alpha = alpha, .x = x, .x_ld = (int64_t)m * dim, .y = y, .y_ld = (int64_t)m * dim)

#define DENSE_PARAMETERS                                                                           \
    cusparseDirection_t dir, cusparseOperation_t op, cusparseOperation_t op_xy, int m, int n,      \
        int nnz
#define DENSE_ARGUMENTS g->direction, g->op, g->dense_op, g->rows, g->columns, g->entries
#define BSRSM2(X, T, TYPE)                                                                         \
    DEFINE(analyse, X##bsrsm2_analysis,                                                            \
           (DENSE_PARAMETERS, MATRIX(const T), int dim, bsrsm2Info_t info),                        \
           (DENSE_ARGUMENTS, BLOCKS), SOLVE_MEMBERS(TYPE), .dense_op = op_xy, .columns = n)        \
    DEFINE(compute, X##bsrsm2_solve,                                                               \
           (DENSE_PARAMETERS, const T *alpha, MATRIX(const T), int dim, bsrsm2Info_t info,         \
            const T *x, int ldx, T *y, int ldy),                                                   \
           (DENSE_ARGUMENTS, g->alpha, BLOCKS, g->x, (int)g->x_ld, g->y, (int)g->y_ld),            \
           SOLVE_MEMBERS(TYPE), .dense_op = op_xy, .columns = n, .alpha = alpha, .x = x,           \
           .x_ld = ldx, .y = y, .y_ld = ldy)

#define BOOST(name, T, Info)                                                                       \
    cusparseStatus_t cusparse##name(cusparseHandle_t handle, Info info, int enable, double *tol,   \
                                    T *value)                                                      \
    {                                                                                              \
        return bt_classic_note_boost(info, enable != 0,                                            \
                                     BT_CALL_REAL(name, handle, info, enable, tol, value));        \
    }

#define FACTOR(FORMAT, X, family, Analysed, T, TYPE, KIND)                                         \
    FORMAT(analyse, X##family##_analysis, Analysed, family##Info_t, .kind = KIND, .type = TYPE)    \
    FORMAT(compute, X##family, T, family##Info_t, .kind = KIND, .type = TYPE)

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
