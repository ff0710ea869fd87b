#include "solve/passes.h"

#define PASS_FUNCTION static inline __attribute__((always_inline))
#include "solve/pass_arithmetic.h"

enum { SHARES = 64, WORTH_THREADS = 50000 };

size_t pass_scratch_bytes(void)
{
    return 0;
}

PASS_FUNCTION pass_sums multiply_rows(const vector_pass *p, const chunked_matrix *a, int begin,
                                      int end, bool is_complex)
{
    pass_sums sums = {0};
    for (int row = begin; row < end; row++) {
        pair sum = {0, 0};
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            sum = plus(sum, times(element(a->values, at, is_complex),
                                  element(p->direction, a->col_ind[at], is_complex), is_complex));
        }
        set_element(p->image, row, is_complex, sum);
        add_terms(&sums, element(p->other, row, is_complex), sum, is_complex);
    }
    return sums;
}

PASS_FUNCTION pass_sums sweep_rows(pass_kind kind, const vector_pass *p, const pass_space *space,
                                   int begin, int end, bool is_complex)
{
    const pair beta = space->scalars->beta;
    const pair length = space->scalars->length;
    pass_sums sums = {0};
    for (int row = begin; row < end; row++) {
        pass_element(kind, p, space, beta, length, row, is_complex, &sums);
    }
    return sums;
}

// The kinds that iterations repeat get loops of their own.
PASS_FUNCTION pass_sums run_rows(const vector_pass *p, const pass_space *space, int begin, int end,
                                 bool is_complex)
{
    switch (p->kind) {
    case PASS_PRODUCT:
        return multiply_rows(p, &space->a, begin, end, is_complex);
    case PASS_DOT:
        return sweep_rows(PASS_DOT, p, space, begin, end, is_complex);
    case PASS_TURN:
        return sweep_rows(PASS_TURN, p, space, begin, end, is_complex);
    case PASS_STEP:
        return sweep_rows(PASS_STEP, p, space, begin, end, is_complex);
    default:
        return sweep_rows(p->kind, p, space, begin, end, is_complex);
    }
}

static pass_sums run_share(vector_pass pass, pass_space space, int64_t share)
{
    const int begin = (int)(space.rows * share / SHARES);
    const int end = (int)(space.rows * (share + 1) / SHARES);
    return space.is_complex ? run_rows(&pass, &space, begin, end, true)
                            : run_rows(&pass, &space, begin, end, false);
}

static inline int work_of(const vector_pass *pass, const pass_space *space)
{
    return pass->kind == PASS_PRODUCT ? space->a.row_ptr[space->rows] : space->rows;
}

bool run_pass(const pass_runner *runner, const vector_pass *pass, failure *why)
{
    (void)why;
    const pass_space *space = &runner->space;
    if (pass->kind != PASS_INVERT && space->scalars->halt != RUNNING) {
        return true;
    }
    pass_sums sums[SHARES];
#pragma omp parallel for if (work_of(pass, space) > WORTH_THREADS)
    for (int share = 0; share < SHARES; share++) {
        sums[share] = run_share(*pass, *space, share);
    }
    for (int share = 1; share < SHARES; share++) {
        sums[0].dot = plus(sums[0].dot, sums[share].dot);
        sums[0].square += sums[share].square;
    }
    conclude_pass(pass, sums[0], space->is_complex, space->scalars);
    return true;
}

bool report_scalars(const pass_runner *runner, krylov_scalars *copy, failure *why)
{
    (void)why;
    *copy = *runner->space.scalars;
    return true;
}
