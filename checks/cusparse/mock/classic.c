// The mock's six classic families.
#include "dense.h"

#include <stdlib.h>

typedef enum { ILU, IC, SOLVE } task;

typedef struct {
    bool is_analysed;
    cusparseSolvePolicy_t policy;
    int pivot;
    double tolerance;
    number boost;
} state;

typedef struct {
    task task;
    cudaDataType type;
    cusparseDirection_t dir;
    int rows;
    int entries;
    cusparseMatDescr_t descr;
    const void *values;
    const int *row_ptr;
    const int *col_ind;
    int dim;
    void *info;
    cusparseSolvePolicy_t policy;
} call;

static cusparseStatus_t check(const call *c)
{
    if (c->info == NULL || c->rows < 1 || c->entries < 1 || c->dim < 1) {
        return CUSPARSE_STATUS_INVALID_VALUE;
    }
    return cusparseGetMatType(c->descr) == CUSPARSE_MATRIX_TYPE_GENERAL
               ? CUSPARSE_STATUS_SUCCESS
               : CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
}

static dense expand(const call *c)
{
    const int base = cusparseGetMatIndexBase(c->descr);
    const int block = c->dim * c->dim;
    const bool by_rows = c->dir == CUSPARSE_DIRECTION_ROW;
    const dense a = create_dense(c->rows * c->dim);
    for (int row = 0; row < c->rows; row++) {
        for (int i = (c->row_ptr[row] - base) * block; i < (c->row_ptr[row + 1] - base) * block;
             i++) {
            const int line = i % block / c->dim;
            const int column = c->col_ind[i / block] - base;
            a.positions[at(&a, row * c->dim + (by_rows ? line : i % c->dim),
                           column * c->dim + (by_rows ? i % c->dim : line))] = i + 1;
        }
    }
    load_values(&a, c->values, c->type);
    return a;
}

static void note_pivot(const call *c, int row)
{
    ((state *)c->info)->pivot =
        row < 0 ? -1 : row / c->dim + (int)cusparseGetMatIndexBase(c->descr);
}

static int first_bad_diagonal(const call *c, const dense *a, bool counts_zeros)
{
    const bool unit = c->task == SOLVE && cusparseGetMatDiagType(c->descr);
    for (int row = 0; row < a->size; row++) {
        const int place = at(a, row, row);
        if (a->positions[place] == 0 || (counts_zeros && !unit && a->values[place] == 0)) {
            return row;
        }
    }
    return -1;
}

static cusparseStatus_t analyse(call c)
{
    if (check(&c) != CUSPARSE_STATUS_SUCCESS) {
        return check(&c);
    }
    dense a = expand(&c);
    ((state *)c.info)->is_analysed = true;
    ((state *)c.info)->policy = c.policy;
    note_pivot(&c, first_bad_diagonal(&c, &a, false));
    destroy_dense(&a);
    return CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t check_computation(const call *c)
{
    const state *s = c->info;
    return check(c) == CUSPARSE_STATUS_SUCCESS && (!s->is_analysed || c->policy > s->policy)
               ? CUSPARSE_STATUS_INVALID_VALUE
               : check(c);
}

static cusparseStatus_t factorize(call c)
{
    if (check_computation(&c) != CUSPARSE_STATUS_SUCCESS) {
        return check_computation(&c);
    }
    const state *s = c.info;
    dense a = expand(&c);
    note_pivot(&c,
               c.task == IC ? factorize_cholesky(&a) : factorize_lu(&a, s->tolerance, s->boost));
    store_values(&a, (void *)c.values, c.type);
    destroy_dense(&a);
    return CUSPARSE_STATUS_SUCCESS;
}

static strided view(const call *c, const void *data, int ld, bool transposed)
{
    return (strided){(void *)data, c->type, transposed ? ld : 1, transposed ? 1 : ld};
}

static cusparseStatus_t solve(call c, cusparseOperation_t op, bool transposed, int columns,
                              const void *alpha, const void *x, int ldx, void *y, int ldy)
{
    if (check_computation(&c) != CUSPARSE_STATUS_SUCCESS || ldx < 1) {
        return ldx < 1 ? CUSPARSE_STATUS_INVALID_VALUE : check_computation(&c);
    }
    dense a = expand(&c);
    const triangle part = {cusparseGetMatFillMode(c.descr), cusparseGetMatDiagType(c.descr), op};
    note_pivot(&c, first_bad_diagonal(&c, &a, true));
    solve_dense(&a, part, element(alpha, c.type, 0), view(&c, x, ldx, transposed),
                view(&c, y, ldy, transposed), columns);
    destroy_dense(&a);
    return CUSPARSE_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses, misc-unused-parameters)
#define ARRAYS(T) cusparseMatDescr_t descr, T *values, const int *row_ptr, const int *col_ind
#define csr(T) cusparseHandle_t handle, int m, int nnz, ARRAYS(T)
#define bsr(T) cusparseHandle_t handle, cusparseDirection_t dir, int m, int nnz, ARRAYS(T), int dim
#define START cusparseHandle_t handle, cusparseDirection_t dir, cusparseOperation_t op
#define bsrsv(T) START, int m, int nnz, ARRAYS(T), int dim
#define bsrsm(T) START, cusparseOperation_t op_xy, int m, int n, int nnz, ARRAYS(T), int dim
#define END cusparseSolvePolicy_t policy, void *buffer
#define CALL(TASK, TYPE)                                                                           \
    (call)                                                                                         \
    {                                                                                              \
        TASK, TYPE, dir, m, nnz, descr, values, row_ptr, col_ind, dim, info, policy                \
    }

// What CALL finds in the routines that lack these parameters.
static const cusparseDirection_t dir = CUSPARSE_DIRECTION_ROW;
static const int dim = 1;

#define PREPARATION(X, family, FORMAT, T, Analysed, TASK, TYPE)                                    \
    cusparseStatus_t cusparse##X##family##_bufferSize(FORMAT(T), family##Info_t info, int *bytes)  \
    {                                                                                              \
        *bytes = 1;                                                                                \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##X##family##_analysis(FORMAT(Analysed), family##Info_t info, END)    \
    {                                                                                              \
        return analyse(CALL(TASK, TYPE));                                                          \
    }

#define FACTORIZATION(X, family, FORMAT, T, Analysed, TASK, TYPE)                                  \
    PREPARATION(X, family, FORMAT, T, Analysed, TASK, TYPE)                                        \
    cusparseStatus_t cusparse##X##family(FORMAT(T), family##Info_t info, END)                      \
    {                                                                                              \
        return factorize(CALL(TASK, TYPE));                                                        \
    }

#define BOOST(X, family, T, TYPE)                                                                  \
    cusparseStatus_t cusparse##X##family##_numericBoost(                                           \
        cusparseHandle_t handle, family##Info_t info, int enable, double *tolerance, T *value)     \
    {                                                                                              \
        ((state *)info)->tolerance = enable ? *tolerance : 0;                                      \
        ((state *)info)->boost = enable ? element(value, TYPE, 0) : 0;                             \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }

#define TYPED(X, T, TYPE)                                                                          \
    FACTORIZATION(X, csrilu02, csr, T, const T, ILU, TYPE)                                         \
    FACTORIZATION(X, csric02, csr, T, const T, IC, TYPE)                                           \
    FACTORIZATION(X, bsrilu02, bsr, T, T, ILU, TYPE)                                               \
    FACTORIZATION(X, bsric02, bsr, T, const T, IC, TYPE)                                           \
    PREPARATION(X, bsrsv2, bsrsv, T, const T, SOLVE, TYPE)                                         \
    PREPARATION(X, bsrsm2, bsrsm, T, const T, SOLVE, TYPE)                                         \
    BOOST(X, csrilu02, T, TYPE)                                                                    \
    BOOST(X, bsrilu02, T, TYPE)                                                                    \
    cusparseStatus_t cusparse##X##bsrsv2_solve(START, int m, int nnz, const T *alpha,              \
                                               ARRAYS(const T), int dim, bsrsv2Info_t info,        \
                                               const T *x, T *y, END)                              \
    {                                                                                              \
        return solve(CALL(SOLVE, TYPE), op, false, 1, alpha, x, 1, y, 1);                          \
    }                                                                                              \
    cusparseStatus_t cusparse##X##bsrsm2_solve(                                                    \
        START, cusparseOperation_t op_xy, int m, int n, int nnz, const T *alpha, ARRAYS(const T),  \
        int dim, bsrsm2Info_t info, const T *x, int ldx, T *y, int ldy, END)                       \
    {                                                                                              \
        return solve(CALL(SOLVE, TYPE), op, op_xy, n, alpha, x, ldx, y, ldy);                      \
    }

TYPED(S, float, CUDA_R_32F)
TYPED(D, double, CUDA_R_64F)
TYPED(C, cuComplex, CUDA_C_32F)
TYPED(Z, cuDoubleComplex, CUDA_C_64F)

#define INFO(family, Family)                                                                       \
    cusparseStatus_t cusparseCreate##Family##Info(family##Info_t *info)                            \
    {                                                                                              \
        void *made = calloc(1, sizeof(state));                                                     \
        *info = made;                                                                              \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparseDestroy##Family##Info(family##Info_t info)                            \
    {                                                                                              \
        free(info);                                                                                \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparseX##family##_zeroPivot(cusparseHandle_t handle, family##Info_t info,   \
                                                   int *position)                                  \
    {                                                                                              \
        if (!((state *)info)->is_analysed) {                                                       \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                  \
        }                                                                                          \
        *position = ((state *)info)->pivot;                                                        \
        return *position < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT;               \
    }

INFO(csrilu02, Csrilu02)
INFO(csric02, Csric02)
INFO(bsrilu02, Bsrilu02)
INFO(bsric02, Bsric02)
INFO(bsrsv2, Bsrsv2)
INFO(bsrsm2, Bsrsm2)
// NOLINTEND(bugprone-macro-parentheses, misc-unused-parameters)
