// The mock's SpSV and SpSM.
#include "dense.h"

#include <stdlib.h>

typedef struct {
    dense a; // empty before the analysis
    triangle part;
    bool is_unit; // as analysed
    cudaDataType type;
} solver;

typedef struct {
    strided view;
    int64_t rows;
    int64_t columns;
} operand;

typedef struct {
    cusparseOperation_t op;
    const void *alpha;
    cusparseConstSpMatDescr_t a;
    operand x;
    operand y;
    cudaDataType type;
    int alg;
} equation;

static operand read_vector(cusparseConstDnVecDescr_t descr)
{
    operand v = {.view = {.type = CUDA_R_32F, .row_stride = 1}, .columns = 1};
    if (descr != NULL) {
        cusparseConstDnVecGet(descr, &v.rows, (const void **)&v.view.data, &v.view.type);
    }
    return v;
}

static operand read_dense(cusparseConstDnMatDescr_t descr, bool transposed)
{
    operand v = {.view.type = CUDA_R_32F};
    int64_t ld = 0;
    cusparseOrder_t order = CUSPARSE_ORDER_COL;
    if (descr != NULL) {
        cusparseConstDnMatGet(descr, transposed ? &v.columns : &v.rows,
                              transposed ? &v.rows : &v.columns, &ld, (const void **)&v.view.data,
                              &v.view.type, &order);
    }
    const bool by_columns = (order == CUSPARSE_ORDER_COL) != transposed;
    v.view.row_stride = by_columns ? 1 : ld;
    v.view.column_stride = by_columns ? ld : 1;
    return v;
}

static cusparseStatus_t check(const equation *given)
{
    int64_t rows = 0;
    int64_t entries = 0;
    if (given->a == NULL || given->alpha == NULL || given->alg != 0 ||
        given->op > CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) {
        return CUSPARSE_STATUS_INVALID_VALUE;
    }
    cusparseSpMatGetSize(given->a, &rows, &rows, &entries);
    return given->x.rows == rows && given->y.rows == rows && given->x.view.type == given->type
               ? CUSPARSE_STATUS_SUCCESS
               : CUSPARSE_STATUS_INVALID_VALUE;
}

// A gap in the diagonal counts as 1, and a new diagonal replaces even a unit one.
static cusparseStatus_t update(solver *s, const void *values, int part)
{
    if (values == NULL || part > CUSPARSE_SPSV_UPDATE_DIAGONAL) {
        return CUSPARSE_STATUS_INVALID_VALUE;
    }
    const bool is_general = part == CUSPARSE_SPSV_UPDATE_GENERAL;
    if (is_general) {
        load_values(&s->a, values, s->type);
    }
    s->part.unit = s->is_unit && is_general;
    for (int row = 0; row < s->a.size; row++) {
        const int place = at(&s->a, row, row);
        if (!is_general || s->a.positions[place] == 0) {
            s->a.values[place] = is_general ? 1 : element(values, s->type, row);
        }
    }
    return CUSPARSE_STATUS_SUCCESS;
}

static int index_at(const void *indices, cusparseIndexType_t type, int64_t i)
{
    return type == CUSPARSE_INDEX_64I ? (int)((const int64_t *)indices)[i]
                                      : ((const int32_t *)indices)[i];
}

static cusparseStatus_t analyse(solver *s, equation given)
{
    if (check(&given) != CUSPARSE_STATUS_SUCCESS) {
        return check(&given);
    }
    int64_t rows = 0;
    int64_t entries = 0;
    const void *major = NULL;
    const void *minor = NULL;
    const void *values = NULL;
    cusparseIndexType_t index = CUSPARSE_INDEX_32I;
    cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
    cusparseFormat_t format = CUSPARSE_FORMAT_CSR;
    cusparseSpMatGetFormat(given.a, &format);
    if (format == CUSPARSE_FORMAT_COO) {
        cusparseConstCooGet(given.a, &rows, &rows, &entries, &major, &minor, &values, &index, &base,
                            &s->type);
    } else {
        cusparseConstCsrGet(given.a, &rows, &rows, &entries, &major, &minor, &values, &index,
                            &index, &base, &s->type);
    }
    destroy_dense(&s->a);
    s->a = create_dense((int)rows);
    for (int entry = 0, row = 0; entry < entries; entry++) {
        while (format == CUSPARSE_FORMAT_COO
                   ? row + (int)base < index_at(major, index, entry)
                   : index_at(major, index, row + 1) <= entry + (int)base) {
            row++;
        }
        s->a.positions[at(&s->a, row, index_at(minor, index, entry) - (int)base)] = entry + 1;
    }
    int upper = 0;
    int unit = 0;
    cusparseSpMatGetAttribute(given.a, CUSPARSE_SPMAT_FILL_MODE, &upper, sizeof upper);
    cusparseSpMatGetAttribute(given.a, CUSPARSE_SPMAT_DIAG_TYPE, &unit, sizeof unit);
    s->part = (triangle){upper, unit, given.op};
    s->is_unit = unit;
    return update(s, values, CUSPARSE_SPSV_UPDATE_GENERAL);
}

static cusparseStatus_t solve(const solver *s, equation given)
{
    if (check(&given) != CUSPARSE_STATUS_SUCCESS) {
        return check(&given);
    }
    if (s->a.size == 0) {
        return CUSPARSE_STATUS_NOT_INITIALIZED;
    }
    solve_dense(&s->a, s->part, element(given.alpha, given.type, 0), given.x.view, given.y.view,
                (int)given.y.columns);
    return CUSPARSE_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses, misc-unused-parameters)
#define SpSV_PARAMETERS                                                                            \
    cusparseHandle_t handle, cusparseOperation_t op, const void *alpha,                            \
        cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y,          \
        cudaDataType type, cusparseSpSVAlg_t alg, cusparseSpSVDescr_t descr
#define SpSM_PARAMETERS                                                                            \
    cusparseHandle_t handle, cusparseOperation_t op, cusparseOperation_t op_b, const void *alpha,  \
        cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t x, cusparseDnMatDescr_t y,          \
        cudaDataType type, cusparseSpSMAlg_t alg, cusparseSpSMDescr_t descr

#define DEFINE(Family, X, Y)                                                                       \
    cusparseStatus_t cusparse##Family##_createDescr(cusparse##Family##Descr_t *descr)              \
    {                                                                                              \
        void *made = calloc(1, sizeof(solver));                                                    \
        *descr = made;                                                                             \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Family##_destroyDescr(cusparse##Family##Descr_t descr)              \
    {                                                                                              \
        if (descr != NULL) {                                                                       \
            destroy_dense(&((solver *)descr)->a);                                                  \
        }                                                                                          \
        free(descr);                                                                               \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Family##_bufferSize(Family##_PARAMETERS, size_t *bytes)             \
    {                                                                                              \
        *bytes = 1;                                                                                \
        return check(&(equation){op, alpha, a, X, Y, type, alg});                                  \
    }                                                                                              \
    cusparseStatus_t cusparse##Family##_analysis(Family##_PARAMETERS, void *buffer)                \
    {                                                                                              \
        return analyse((solver *)descr, (equation){op, alpha, a, X, Y, type, alg});                \
    }                                                                                              \
    cusparseStatus_t cusparse##Family##_solve(Family##_PARAMETERS)                                 \
    {                                                                                              \
        return solve((solver *)descr, (equation){op, alpha, a, X, Y, type, alg});                  \
    }                                                                                              \
    cusparseStatus_t cusparse##Family##_updateMatrix(                                              \
        cusparseHandle_t handle, cusparse##Family##Descr_t descr, void *values,                    \
        cusparse##Family##Update_t part)                                                           \
    {                                                                                              \
        return update((solver *)descr, values, part);                                              \
    }

DEFINE(SpSV, read_vector(x), read_vector(y))
DEFINE(SpSM, read_dense(x, op_b), read_dense(y, false))
// NOLINTEND(bugprone-macro-parentheses, misc-unused-parameters)
