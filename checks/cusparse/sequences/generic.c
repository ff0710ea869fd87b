#include "generic.h"

#define SPSV(g)                                                                                    \
    handle, (g)->op, (g)->alpha, (g)->sparse, (g)->x.vector, (g)->y.vector, (g)->type,             \
        (cusparseSpSVAlg_t)(g)->alg, (g)->descr
#define SPSM(g)                                                                                    \
    handle, (g)->op, (g)->op_b, (g)->alpha, (g)->sparse, (g)->x.dense, (g)->y.dense, (g)->type,    \
        (cusparseSpSMAlg_t)(g)->alg, (g)->descr

void describe_matrix(generic *g)
{
    const matrix *a = g->a;
    const cusparseIndexType_t index = a->is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    const cusparseIndexBase_t base = (cusparseIndexBase_t)a->base;
    cusparseFillMode_t fill = g->upper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER;
    cusparseDiagType_t diagonal = g->unit ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
    if (g->sparse != NULL) {
        MUST(cusparseDestroySpMat(g->sparse));
    }
    MUST(a->is_coo ? cusparseCreateCoo(&g->sparse, a->rows, a->rows, a->entries, a->major, a->minor,
                                       a->values, index, base, a->type)
                   : cusparseCreateCsr(&g->sparse, a->rows, a->rows, a->entries, a->major, a->minor,
                                       a->values, index, index, base, a->type));
    MUST(cusparseSpMatSetAttribute(g->sparse, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
    MUST(
        cusparseSpMatSetAttribute(g->sparse, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
}

static int leading_dimension(const operand *v)
{
    return (v->by_rows ? v->columns : v->rows) + v->padding;
}

int stored_count(const operand *v)
{
    return (v->by_rows ? v->rows : v->columns) * leading_dimension(v);
}

static void forget_operand(const operand *v)
{
    if (v->vector != NULL) {
        MUST(cusparseDestroyDnVec(v->vector));
        MUST(cusparseDestroyDnMat(v->dense));
    }
}

void describe_operand(operand *v, cudaDataType type)
{
    forget_operand(v);
    MUST(cusparseCreateDnVec(&v->vector, v->rows, v->data, type));
    MUST(cusparseCreateDnMat(&v->dense, v->rows, v->columns, leading_dimension(v), v->data, type,
                             v->by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
}

// The data start one element into their memory, as a part of a larger array does.
static void renew_operand(const generic *g, operand *v, bool transposed)
{
    const int columns = g->columns > 0 ? g->columns : 1;
    v->rows = transposed ? columns : g->a->rows;
    v->columns = transposed ? g->a->rows : columns;
    v->data = (char *)random_array(g->a->type, stored_count(v) + 1) + bytes_of(g->a->type);
    describe_operand(v, g->a->type);
}

void renew_operands(generic *g)
{
    renew_operand(g, &g->x, g->op_b != CUSPARSE_OPERATION_NON_TRANSPOSE);
    renew_operand(g, &g->y, false);
    g->alpha = scalar(g->a->type, 2 + random_number());
}

void open_generic(generic *g)
{
    g->type = g->a->type;
    describe_matrix(g);
    renew_operands(g);
    cusparseSpSVDescr_t for_vector = NULL;
    cusparseSpSMDescr_t for_matrix = NULL;
    MUST(g->columns == 0 ? cusparseSpSV_createDescr(&for_vector)
                         : cusparseSpSM_createDescr(&for_matrix));
    g->descr = g->columns == 0 ? (void *)for_vector : for_matrix;
}

void close_generic(const generic *g)
{
    MUST(cusparseDestroySpMat(g->sparse));
    forget_operand(&g->x);
    forget_operand(&g->y);
    MUST(g->columns == 0 ? cusparseSpSV_destroyDescr(g->descr)
                         : cusparseSpSM_destroyDescr(g->descr));
}

bool size_generic(generic *g)
{
    size_t bytes = 0;
    const bool sized =
        trace_status("size", g->columns == 0 ? cusparseSpSV_bufferSize(SPSV(g), &bytes)
                                             : cusparseSpSM_bufferSize(SPSM(g), &bytes));
    if (sized && bytes >= g->buffer_bytes) {
        g->buffer_bytes = bytes + 1;
        g->buffer = take(bytes);
    }
    return sized;
}

bool analyse_generic(const generic *g)
{
    return trace_status("analysis", g->columns == 0 ? cusparseSpSV_analysis(SPSV(g), g->buffer)
                                                    : cusparseSpSM_analysis(SPSM(g), g->buffer));
}

bool update_generic(const generic *g, void *values, int part)
{
    return trace_status(
        "update",
        g->columns == 0
            ? cusparseSpSV_updateMatrix(handle, g->descr, values, (cusparseSpSVUpdate_t)part)
            : cusparseSpSM_updateMatrix(handle, g->descr, values, (cusparseSpSMUpdate_t)part));
}

bool start_solve(const generic *g)
{
    return trace_status("solve", g->columns == 0 ? cusparseSpSV_solve(SPSV(g))
                                                 : cusparseSpSM_solve(SPSM(g)));
}

void trace_solution(const generic *g)
{
    trace_array("y", g->y.data, g->a->type, stored_count(&g->y));
}
