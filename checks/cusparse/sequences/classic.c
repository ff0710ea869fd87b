#include "classic.h"

#define TYPED(name, ...)                                                                           \
    (c->a->type == CUDA_R_32F   ? cusparseS##name(handle, __VA_ARGS__)                             \
     : c->a->type == CUDA_R_64F ? cusparseD##name(handle, __VA_ARGS__)                             \
     : c->a->type == CUDA_C_32F ? cusparseC##name(handle, __VA_ARGS__)                             \
                                : cusparseZ##name(handle, __VA_ARGS__))

#define ARRAYS c->descr, c->a->values, c->a->major, c->a->minor
#define CSR c->a->rows, c->a->entries, ARRAYS, c->info
#define BLOCKS ARRAYS, c->a->block_dim, c->info
#define BSR c->direction, c->a->rows, c->a->entries, BLOCKS
#define VECTOR_START c->direction, c->op, c->a->rows, c->a->entries
#define MATRIX_START c->direction, c->op, c->op_xy, c->a->rows, c->columns, c->a->entries

#define FACTORIZATION(stage, ...)                                                                  \
    (c->family == CSRILU   ? TYPED(csrilu02##stage, CSR, __VA_ARGS__)                              \
     : c->family == CSRIC  ? TYPED(csric02##stage, CSR, __VA_ARGS__)                               \
     : c->family == BSRILU ? TYPED(bsrilu02##stage, BSR, __VA_ARGS__)                              \
                           : TYPED(bsric02##stage, BSR, __VA_ARGS__))
#define PREPARATION(stage, ...)                                                                    \
    (c->family == BSRSV   ? TYPED(bsrsv2##stage, VECTOR_START, BLOCKS, __VA_ARGS__)                \
     : c->family == BSRSM ? TYPED(bsrsm2##stage, MATRIX_START, BLOCKS, __VA_ARGS__)                \
                          : FACTORIZATION(stage, __VA_ARGS__))
#define ON_INFO(verb, info)                                                                        \
    (c->family == CSRILU   ? cusparse##verb##Csrilu02Info(info)                                    \
     : c->family == CSRIC  ? cusparse##verb##Csric02Info(info)                                     \
     : c->family == BSRILU ? cusparse##verb##Bsrilu02Info(info)                                    \
     : c->family == BSRIC  ? cusparse##verb##Bsric02Info(info)                                     \
     : c->family == BSRSV  ? cusparse##verb##Bsrsv2Info(info)                                      \
                           : cusparse##verb##Bsrsm2Info(info))

static bool is_transposed(const classic *c)
{
    return c->op_xy != CUSPARSE_OPERATION_NON_TRANSPOSE;
}

static int stored_count(const classic *c)
{
    return c->ld * (is_transposed(c) ? c->a->rows * c->a->block_dim : c->columns);
}

void renew_vectors(classic *c)
{
    c->ld = (is_transposed(c) ? c->columns : c->a->rows * c->a->block_dim) + c->padding;
    c->x = random_array(c->a->type, stored_count(c));
    c->y = random_array(c->a->type, stored_count(c));
    c->alpha = scalar(c->a->type, 2 + random_number());
}

void open_classic(classic *c)
{
    MUST(cusparseCreateMatDescr(&c->descr));
    MUST(cusparseSetMatIndexBase(c->descr, (cusparseIndexBase_t)c->a->base));
    MUST(cusparseSetMatFillMode(c->descr, (cusparseFillMode_t)c->upper));
    MUST(cusparseSetMatDiagType(c->descr, (cusparseDiagType_t)c->unit));
    MUST(ON_INFO(Create, (void *)&c->info));
    trace_status("size", PREPARATION(_bufferSize, &c->buffer_bytes));
    c->buffer = take(c->buffer_bytes + 256);
    c->columns = c->columns > 0 ? c->columns : 1;
    renew_vectors(c);
}

void close_classic(const classic *c)
{
    MUST(ON_INFO(Destroy, c->info));
    MUST(cusparseDestroyMatDescr(c->descr));
}

bool analyse_classic(const classic *c)
{
    return trace_status("analysis", PREPARATION(_analysis, c->policy, c->buffer));
}

bool start_classic(const classic *c)
{
    if (c->family == BSRSV) {
        return trace_status("solve", TYPED(bsrsv2_solve, VECTOR_START, c->alpha, BLOCKS, c->x, c->y,
                                           c->policy, c->buffer));
    }
    if (c->family == BSRSM) {
        return trace_status("solve", TYPED(bsrsm2_solve, MATRIX_START, c->alpha, BLOCKS, c->x,
                                           c->ld, c->y, c->ld, c->policy, c->buffer));
    }
    return trace_status("factorization", FACTORIZATION(, c->policy, c->buffer));
}

void trace_result(const classic *c)
{
    if (c->family >= BSRSV) {
        trace_array("y", c->y, c->a->type, stored_count(c));
    } else {
        trace_array("factors", c->a->values, c->a->type, value_count(c->a));
    }
}

static cusparseStatus_t ask_for_pivot(const classic *c, int *position)
{
    switch (c->family) {
    case CSRILU:
        return cusparseXcsrilu02_zeroPivot(handle, c->info, position);
    case CSRIC:
        return cusparseXcsric02_zeroPivot(handle, c->info, position);
    case BSRILU:
        return cusparseXbsrilu02_zeroPivot(handle, c->info, position);
    case BSRIC:
        return cusparseXbsric02_zeroPivot(handle, c->info, position);
    case BSRSV:
        return cusparseXbsrsv2_zeroPivot(handle, c->info, position);
    default:
        return cusparseXbsrsm2_zeroPivot(handle, c->info, position);
    }
}

void trace_pivot(const classic *c)
{
    void *place = scalar(CUDA_R_64F, 0);
    int position = 0;
    trace_status("pivot", ask_for_pivot(c, place));
    MUST(hipMemcpyAsync(&position, place, sizeof position, hipMemcpyDefault, stream));
    MUST(hipStreamSynchronize(stream));
    trace_status("position", position);
}

void set_boost(const classic *c, bool enabled, double *tolerance, void *value)
{
    trace_status("boost", c->family == CSRILU
                              ? TYPED(csrilu02_numericBoost, c->info, enabled, tolerance, value)
                              : TYPED(bsrilu02_numericBoost, c->info, enabled, tolerance, value));
}
