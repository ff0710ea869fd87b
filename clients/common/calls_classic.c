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
    default:
        return a->blocked ? call_bsric0(op, a, now) : call_csric0(op, a, now);
    }
}
