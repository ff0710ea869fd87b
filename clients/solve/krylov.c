#include "solve/krylov.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const krylov_problem *problem;
    vector_space space;
    double goal; // for the residual's norm
    int iterations;
    double *x;
    double *r;      // the residual
    double *p;      // the search direction
    double *z;      // the preconditioner's output
    double *v;      // the product with the search direction
    double *t;      // BiCGStab's second product
    double *shadow; // BiCGStab's fixed residual
    failure *why;
} state;

enum { WORK_VECTORS = 6 };

static bool multiply(state *s, const double *x, double *y)
{
    return s->problem->multiply(s->problem->context, x, y, s->why);
}

static bool precondition(state *s, const double *x, double *y)
{
    return s->problem->precondition(s->problem->context, x, y, s->why);
}

static void copy(const state *s, double *to, const double *from)
{
    memcpy(to, from, space_doubles(s->space) * sizeof(double));
}

static bool is_small(const state *s)
{
    return norm(s->space, s->r) <= s->goal;
}

// Moves x along `direction`, whose product with the matrix is `image`.
static bool step(state *s, number length, const double *direction, const double *image)
{
    if (!isfinite(magnitude(length)) || length == 0) {
        return FAIL(s->why, "breakdown in iteration %d: a step's length is %s", s->iterations,
                    length == 0 ? "zero" : "not finite");
    }
    add_scaled(s->space, s->x, s->x, length, direction);
    add_scaled(s->space, s->r, s->r, -length, image);
    return true;
}

// Both methods run until the recurred residual is small or the iterations are spent.
static bool run_cg(state *s)
{
    number previous = 0;
    do {
        s->iterations++;
        if (!precondition(s, s->r, s->z)) {
            return false;
        }
        const number rho = creal(dot(s->space, s->r, s->z));
        add_scaled(s->space, s->p, s->z, previous == 0 ? 0 : rho / previous, s->p);
        previous = rho;
        if (!multiply(s, s->p, s->v) ||
            !step(s, rho / creal(dot(s->space, s->p, s->v)), s->p, s->v)) {
            return false;
        }
    } while (!is_small(s) && s->iterations < s->problem->most_iterations);
    return true;
}

// Preconditioned from the right, so that r is the residual of the system itself.
static bool run_bicgstab(state *s)
{
    copy(s, s->shadow, s->r);
    copy(s, s->p, s->r);
    number rho = dot(s->space, s->shadow, s->r);
    do {
        s->iterations++;
        if (!precondition(s, s->p, s->z) || !multiply(s, s->z, s->v)) {
            return false;
        }
        const number alpha = rho / dot(s->space, s->shadow, s->v);
        if (!step(s, alpha, s->z, s->v)) {
            return false;
        }
        if (is_small(s)) {
            return true;
        }
        if (!precondition(s, s->r, s->z) || !multiply(s, s->z, s->t)) {
            return false;
        }
        const number omega = dot(s->space, s->t, s->r) / creal(dot(s->space, s->t, s->t));
        if (!step(s, omega, s->z, s->t)) {
            return false;
        }
        const number previous = rho;
        rho = dot(s->space, s->shadow, s->r);
        add_scaled(s->space, s->p, s->p, -omega, s->v);
        add_scaled(s->space, s->p, s->r, rho / previous * (alpha / omega), s->p);
        // With rho = 0 the shadow residual is used up, and a restart picks another.
    } while (rho != 0 && !is_small(s) && s->iterations < s->problem->most_iterations);
    return true;
}

static bool iterate(state *s, const double *b)
{
    copy(s, s->r, b);
    while (!is_small(s)) {
        if (s->iterations == s->problem->most_iterations) {
            return FAIL(s->why, "no convergence in %d iterations", s->iterations);
        }
        const bool ran = s->problem->method == METHOD_CG ? run_cg(s) : run_bicgstab(s);
        multiply_on_host(s->problem->a, s->x, s->r);
        add_scaled(s->space, s->r, b, -1, s->r);
        if (!ran) {
            return false;
        }
    }
    return true;
}

bool krylov_solve(const krylov_problem *problem, const double *b, double *x,
                  krylov_progress *progress, failure *why)
{
    const vector_space space = space_of(problem->a);
    const size_t size = space_doubles(space);
    const double b_norm = norm(space, b);
    double *work = allocate(WORK_VECTORS * size, sizeof(double), why);
    if (!work) {
        return false;
    }
    memset(x, 0, size * sizeof(double));
    state s = {.problem = problem,
               .space = space,
               .goal = problem->tolerance * b_norm,
               .x = x,
               .why = why};
    double **const vectors[WORK_VECTORS] = {&s.r, &s.p, &s.z, &s.v, &s.t, &s.shadow};
    for (size_t k = 0; k < WORK_VECTORS; k++) {
        *vectors[k] = work + k * size;
    }
    const bool converged = iterate(&s, b);
    *progress = (krylov_progress){s.iterations, b_norm == 0 ? 0 : norm(space, s.r) / b_norm};
    free(work);
    return converged;
}
