#include "common/calls.h"

#define TYPED(name, ...)                                                                           \
    CALL_TYPED(a->type, rocsparse_s##name, rocsparse_d##name, rocsparse_c##name,                   \
               rocsparse_z##name, op->handle, __VA_ARGS__)

// The argument runs that the calls share.
#define MATRIX op->descr, a->values, a->row_ptr, a->col_ind
#define CSR MATRIX, op->info
#define BSR MATRIX, a->block, op->info
#define TO_ANALYSE rocsparse_analysis_policy_reuse, rocsparse_solve_policy_auto, op->buffer
#define TO_RUN rocsparse_solve_policy_auto, op->buffer

static const rocsparse_operation none = rocsparse_operation_none;

static rocsparse_operation transposition(const operation *op)
{
    if (!op->job.adjoint) {
        return none;
    }
    return type_is_complex(op->job.a.type) ? rocsparse_operation_conjugate_transpose
                                           : rocsparse_operation_transpose;
}

static rocsparse_status call_csrsv(operation *op, const device_matrix *a, stage now)
{
    const rocsparse_operation trans = transposition(op);
    const void *one = scalar_constant(a->type, true);
    switch (now) {
    case STAGE_SIZE:
        return TYPED(csrsv_buffer_size, trans, a->rows, a->entries, CSR, &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(csrsv_analysis, trans, a->rows, a->entries, CSR, TO_ANALYSE);
    default:
        return TYPED(csrsv_solve, trans, a->rows, a->entries, one, CSR, op->job.x, op->job.y,
                     TO_RUN);
    }
}

static rocsparse_status call_bsrsv(operation *op, const device_matrix *a, stage now)
{
    const rocsparse_direction dir = block_direction(a);
    const rocsparse_operation trans = transposition(op);
    const void *one = scalar_constant(a->type, true);
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsrsv_buffer_size, dir, trans, a->rows, a->entries, BSR, &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsrsv_analysis, dir, trans, a->rows, a->entries, BSR, TO_ANALYSE);
    default:
        return TYPED(bsrsv_solve, dir, trans, a->rows, a->entries, one, BSR, op->job.x, op->job.y,
                     TO_RUN);
    }
}

static rocsparse_status call_csrsm(operation *op, const device_matrix *a, stage now)
{
    const rocsparse_operation trans = transposition(op);
    const void *one = scalar_constant(a->type, true);
    const int columns = op->job.columns;
    switch (now) {
    case STAGE_SIZE:
        return TYPED(csrsm_buffer_size, trans, none, a->rows, columns, a->entries, one, MATRIX,
                     op->job.y, a->rows, op->info, rocsparse_solve_policy_auto, &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(csrsm_analysis, trans, none, a->rows, columns, a->entries, one, MATRIX,
                     op->job.y, a->rows, op->info, TO_ANALYSE);
    default:
        return TYPED(csrsm_solve, trans, none, a->rows, columns, a->entries, one, MATRIX, op->job.y,
                     a->rows, op->info, TO_RUN);
    }
}

static rocsparse_status call_bsrsm(operation *op, const device_matrix *a, stage now)
{
    const rocsparse_direction dir = block_direction(a);
    const rocsparse_operation trans = transposition(op);
    const void *one = scalar_constant(a->type, true);
    const int columns = op->job.columns;
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsrsm_buffer_size, dir, trans, none, a->rows, columns, a->entries, BSR,
                     &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsrsm_analysis, dir, trans, none, a->rows, columns, a->entries, BSR,
                     TO_ANALYSE);
    default:
        return TYPED(bsrsm_solve, dir, trans, none, a->rows, columns, a->entries, one, BSR,
                     op->job.x, scalar_rows(a), op->job.y, scalar_rows(a), TO_RUN);
    }
}

static rocsparse_status call_csrilu0(operation *op, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(csrilu0_buffer_size, a->rows, a->entries, CSR, &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(csrilu0_analysis, a->rows, a->entries, CSR, TO_ANALYSE);
    default:
        return TYPED(csrilu0, a->rows, a->entries, CSR, TO_RUN);
    }
}

static rocsparse_status call_csric0(operation *op, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(csric0_buffer_size, a->rows, a->entries, CSR, &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(csric0_analysis, a->rows, a->entries, CSR, TO_ANALYSE);
    default:
        return TYPED(csric0, a->rows, a->entries, CSR, TO_RUN);
    }
}

static rocsparse_status call_bsrilu0(operation *op, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsrilu0_buffer_size, block_direction(a), a->rows, a->entries, BSR,
                     &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsrilu0_analysis, block_direction(a), a->rows, a->entries, BSR, TO_ANALYSE);
    default:
        return TYPED(bsrilu0, block_direction(a), a->rows, a->entries, BSR, TO_RUN);
    }
}

static rocsparse_status call_bsric0(operation *op, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsric0_buffer_size, block_direction(a), a->rows, a->entries, BSR,
                     &op->buffer_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsric0_analysis, block_direction(a), a->rows, a->entries, BSR, TO_ANALYSE);
    default:
        return TYPED(bsric0, block_direction(a), a->rows, a->entries, BSR, TO_RUN);
    }
}

static rocsparse_status call_product(operation *op, const device_matrix *a, stage now)
{
    const void *one = scalar_constant(a->type, true);
    const void *zero = scalar_constant(a->type, false);
    if (now != STAGE_RUN) {
        return rocsparse_status_success;
    }
    if (a->blocked) {
        return TYPED(bsrmv, block_direction(a), none, a->rows, a->rows, a->entries, one, BSR,
                     op->job.x, zero, op->job.y);
    }
    return TYPED(csrmv, none, a->rows, a->rows, a->entries, one, CSR, op->job.x, zero, op->job.y);
}

rocsparse_status call_classic(operation *op, stage now)
{
    const device_matrix *a = &op->job.a;
    switch (op->job.kind) {
    case JOB_SOLVE:
        return a->blocked ? call_bsrsv(op, a, now) : call_csrsv(op, a, now);
    case JOB_MULTISOLVE:
        return a->blocked ? call_bsrsm(op, a, now) : call_csrsm(op, a, now);
    case JOB_ILU0:
        return a->blocked ? call_bsrilu0(op, a, now) : call_csrilu0(op, a, now);
    case JOB_IC0:
        return a->blocked ? call_bsric0(op, a, now) : call_csric0(op, a, now);
    default:
        return call_product(op, a, now);
    }
}

// One setting serves CSR and BSR.
rocsparse_status set_classic_boost(operation *op)
{
    const double *tolerance = &op->job.boost;
    void *value = op->boost_value;
    store_scalar(op->job.a.type, value, 0, op->job.boost);
    return CALL_TYPED(op->job.a.type, rocsparse_dscsrilu0_numeric_boost,
                      rocsparse_dcsrilu0_numeric_boost, rocsparse_dccsrilu0_numeric_boost,
                      rocsparse_zcsrilu0_numeric_boost, op->handle, op->info, 1, tolerance, value);
}

rocsparse_status classic_pivots(const operation *op, pivot_rows *rows)
{
    static rocsparse_status (*const queries[2][2])(rocsparse_handle, rocsparse_mat_info,
                                                   rocsparse_int *) = {
        {rocsparse_csrilu0_zero_pivot, rocsparse_bsrilu0_zero_pivot},
        {rocsparse_csric0_zero_pivot, rocsparse_bsric0_zero_pivot}};
    const bool is_ic0 = op->job.kind == JOB_IC0;
    rocsparse_int singular = -1;
    if (is_ic0 && !op->job.a.blocked) {
        const rocsparse_status status =
            rocsparse_csric0_singular_pivot(op->handle, op->info, &singular);
        if (status || singular < 0) {
            return status;
        }
    }
    rocsparse_int zero = -1;
    const rocsparse_status status = queries[is_ic0][op->job.a.blocked](op->handle, op->info, &zero);
    *rows = (pivot_rows){zero, singular == zero ? -1 : singular};
    return status;
}
