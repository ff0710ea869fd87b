#include "solve/solver.h"

#include "common/input.h"
#include "common/timing_values.h"

#include <stdlib.h>

const solver_options default_solver_options = {.preconditioner = PRECONDITIONER_AUTO,
                                               .method = METHOD_AUTO,
                                               .seed = 1,
                                               .most_iterations = 5000,
                                               .tolerance = 1e-8};

static bool check_finite(const sparse_matrix *a, failure *why)
{
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            if (!isfinite(creal(a->values[at])) || !isfinite(cimag(a->values[at]))) {
                return FAIL(why, "entry (%d, %d) is not finite", row + 1, a->col_ind[at] + 1);
            }
        }
    }
    return true;
}

static bool settle_options(const linear_system *s, solver_options *o, failure *why)
{
    const bool may_be_definite = s->hermitian && matrix_has_positive_diagonal(&s->a);
    if (o->preconditioner == PRECONDITIONER_AUTO) {
        o->preconditioner = may_be_definite ? PRECONDITIONER_IC0 : PRECONDITIONER_ILU0;
    }
    if (o->method == METHOD_AUTO) {
        const bool use_cg = may_be_definite && o->preconditioner != PRECONDITIONER_ILU0;
        o->method = use_cg ? METHOD_CG : METHOD_BICGSTAB;
    }
    if (!s->hermitian && o->preconditioner != PRECONDITIONER_ILU0) {
        return FAIL(why, "the matrix is not Hermitian; use --preconditioner ilu0");
    }
    if (!s->hermitian && o->method == METHOD_CG) {
        return FAIL(why, "the matrix is not Hermitian; use --method bicgstab");
    }
    if (!may_be_definite && o->preconditioner == PRECONDITIONER_IC0) {
        return FAIL(why, "IC0 needs a positive diagonal; use --preconditioner ildlt0");
    }
    return true;
}

static bool make_right_hand_side(linear_system *s, int seed, failure *why)
{
    const vector_space space = space_of(&s->a);
    const size_t size = space_doubles(space);
    s->b = allocate(size, sizeof(double), why);
    s->x = allocate(size, sizeof(double), why);
    if (!s->b || !s->x) {
        return false;
    }
    for (size_t k = 0; k < size; k++) {
        s->x[k] = creal(random_number((uint64_t)seed << 32U | k, false));
    }
    multiply_on_host(&s->a, s->x, s->b);

    // Scales x, so that the squares in b's norm neither overflow nor vanish.
    double largest = DBL_MIN;
    for (size_t k = 0; k < size; k++) {
        if (!isfinite(s->b[k])) {
            return FAIL(why, "the right-hand side overflows; scale the matrix down");
        }
        largest = fmax(largest, fabs(s->b[k]));
    }
    for (size_t k = 0; k < size; k++) {
        s->b[k] /= largest;
    }
    return true;
}

bool linear_system_load(linear_system *s, const char *input, solver_options *options, failure *why)
{
    *s = (linear_system){0};
    if (!load_input(input, &s->a, why)) {
        return false;
    }
    s->values_supplied = !s->a.values;
    if ((s->values_supplied && !supply_values(&s->a, &s->added_diagonals, why)) ||
        !check_finite(&s->a, why)) {
        return false;
    }
    s->hermitian = matrix_is_hermitian(&s->a);
    return settle_options(s, options, why) && make_right_hand_side(s, options->seed, why);
}

void linear_system_destroy(linear_system *s)
{
    matrix_destroy(&s->a);
    free(s->b);
    free(s->x);
}

krylov_problem describe_problem(const linear_system *s, const solver_options *options)
{
    return (krylov_problem){.a = &s->a,
                            .method = options->method,
                            .tolerance = options->tolerance,
                            .most_iterations = options->most_iterations};
}

bool solve_on_device(const device *d, linear_system *s, const solver_options *options,
                     stopwatch *watch, krylov_progress *progress, failure *why)
{
    device_system system = {.device = d, .watch = watch};
    krylov_problem problem = describe_problem(s, options);
    problem.multiply = system_multiply;
    problem.precondition = system_precondition;
    problem.context = &system;
    const bool solved =
        system_create(&system, &s->a, options->preconditioner, options->block, why) &&
        krylov_solve(&problem, s->b, s->x, progress, why);
    lap(watch, PHASE_HOST_VECTORS);
    system_destroy(&system);
    return solved;
}
