#include "support/routines.h"

// Runs of arguments that many signatures share.
#define MATRIX a->descr, a->values, a->row_ptr, a->col_ind
#define CSR a->rows, a->entries, MATRIX, a->info
#define BSR a->rows, a->entries, MATRIX, a->block_dim, a->info
#define CSRSM_HEAD                                                                                 \
    a->handle, a->operation, a->operation_x, a->rows, a->columns, a->entries, a->alpha, MATRIX,    \
        a->y, a->ldy, a->info
#define BSRSM_HEAD                                                                                 \
    a->handle, a->direction, a->operation, a->operation_x, a->rows, a->columns, a->entries
#define ANALYSIS_TAIL a->analysis_policy, a->solve_policy, a->buffer
#define COMPUTE_TAIL a->solve_policy, a->buffer

// The size and analysis calls of a routine differ only in their last arguments.
#define PREPARE(name, ...)                                                                         \
    (analysis ? TYPED(a->type, name##_analysis, __VA_ARGS__, ANALYSIS_TAIL)                        \
              : TYPED(a->type, name##_buffer_size, __VA_ARGS__, a->size))

static rocsparse_status prepare(const arguments *a, bool analysis)
{
    switch (a->routine) {
    case CSRSV:
        return PREPARE(csrsv, a->handle, a->operation, CSR);
    case CSRILU0:
        return PREPARE(csrilu0, a->handle, CSR);
    case CSRIC0:
        return PREPARE(csric0, a->handle, CSR);
    case BSRSV:
        return PREPARE(bsrsv, a->handle, a->direction, a->operation, BSR);
    case BSRILU0:
        return PREPARE(bsrilu0, a->handle, a->direction, BSR);
    case BSRIC0:
        return PREPARE(bsric0, a->handle, a->direction, BSR);
    case BSRSM:
        return PREPARE(bsrsm, BSRSM_HEAD, MATRIX, a->block_dim, a->info);
    default:
        return analysis ? TYPED(a->type, csrsm_analysis, CSRSM_HEAD, ANALYSIS_TAIL)
                        : TYPED(a->type, csrsm_buffer_size, CSRSM_HEAD, a->solve_policy, a->size);
    }
}

static rocsparse_status compute(const arguments *a)
{
    switch (a->routine) {
    case CSRSV:
        return TYPED(a->type, csrsv_solve, a->handle, a->operation, a->rows, a->entries, a->alpha,
                     MATRIX, a->info, a->x, a->y, COMPUTE_TAIL);
    case CSRILU0:
        return TYPED(a->type, csrilu0, a->handle, CSR, COMPUTE_TAIL);
    case CSRIC0:
        return TYPED(a->type, csric0, a->handle, CSR, COMPUTE_TAIL);
    case BSRSV:
        return TYPED(a->type, bsrsv_solve, a->handle, a->direction, a->operation, a->rows,
                     a->entries, a->alpha, MATRIX, a->block_dim, a->info, a->x, a->y, COMPUTE_TAIL);
    case BSRILU0:
        return TYPED(a->type, bsrilu0, a->handle, a->direction, BSR, COMPUTE_TAIL);
    case BSRIC0:
        return TYPED(a->type, bsric0, a->handle, a->direction, BSR, COMPUTE_TAIL);
    case BSRSM:
        return TYPED(a->type, bsrsm_solve, BSRSM_HEAD, a->alpha, MATRIX, a->block_dim, a->info,
                     a->x, a->ldx, a->y, a->ldy, COMPUTE_TAIL);
    default:
        return TYPED(a->type, csrsm_solve, CSRSM_HEAD, COMPUTE_TAIL);
    }
}

rocsparse_status call_classic(const arguments *a, step which)
{
    return which == STEP_COMPUTE ? compute(a) : prepare(a, which == STEP_ANALYSIS);
}

// csrsv's calls take a descriptor too, and are not here.
static const struct {
    rocsparse_status (*zero_pivot)(rocsparse_handle, rocsparse_mat_info, rocsparse_int *);
    rocsparse_status (*clear)(rocsparse_handle, rocsparse_mat_info);
} info_calls[] = {
    [CSRILU0] = {rocsparse_csrilu0_zero_pivot, rocsparse_csrilu0_clear},
    [CSRIC0] = {rocsparse_csric0_zero_pivot, rocsparse_csric0_clear},
    [BSRSV] = {rocsparse_bsrsv_zero_pivot, rocsparse_bsrsv_clear},
    [BSRILU0] = {rocsparse_bsrilu0_zero_pivot, rocsparse_bsrilu0_clear},
    [BSRIC0] = {rocsparse_bsric0_zero_pivot, rocsparse_bsric0_clear},
    [CSRSM] = {rocsparse_csrsm_zero_pivot, rocsparse_csrsm_clear},
    [BSRSM] = {rocsparse_bsrsm_zero_pivot, rocsparse_bsrsm_clear},
};

rocsparse_status call_zero_pivot(const arguments *a, int *position)
{
    return a->routine == CSRSV ? rocsparse_csrsv_zero_pivot(a->handle, a->descr, a->info, position)
                               : info_calls[a->routine].zero_pivot(a->handle, a->info, position);
}

rocsparse_status call_clear(const arguments *a)
{
    return a->routine == CSRSV ? rocsparse_csrsv_clear(a->handle, a->descr, a->info)
                               : info_calls[a->routine].clear(a->handle, a->info);
}

#define CSR_FACTOR(name, ...)                                                                      \
    (a->routine == CSRILU0 ? rocsparse_csrilu0_##name(a->handle, a->info, __VA_ARGS__)             \
                           : rocsparse_csric0_##name(a->handle, a->info, __VA_ARGS__))

rocsparse_status call_singular_pivot(const arguments *a, int *position)
{
    return CSR_FACTOR(singular_pivot, position);
}

rocsparse_status call_set_tolerance(const arguments *a, double tolerance)
{
    return CSR_FACTOR(set_tolerance, tolerance);
}

rocsparse_status call_get_tolerance(const arguments *a, double *tolerance)
{
    return CSR_FACTOR(get_tolerance, tolerance);
}

#define BOOST a->handle, a->info, enable, tolerance, value

rocsparse_status call_boost(const arguments *a, bool mixed, int enable, const void *tolerance,
                            const void *value)
{
    const bool blocks = a->routine == BSRILU0;
    if (mixed && a->type == TYPE_S) {
        return blocks ? rocsparse_dsbsrilu0_numeric_boost(BOOST)
                      : rocsparse_dscsrilu0_numeric_boost(BOOST);
    }
    if (mixed && a->type == TYPE_C) {
        return blocks ? rocsparse_dcbsrilu0_numeric_boost(BOOST)
                      : rocsparse_dccsrilu0_numeric_boost(BOOST);
    }
    return blocks ? TYPED(a->type, bsrilu0_numeric_boost, BOOST)
                  : TYPED(a->type, csrilu0_numeric_boost, BOOST);
}
