#include "solve/krylov.h"

#include "solve/methods.h"

#include <stdlib.h>
#include <string.h>

// Everything lies in one allocation, which starts with x.
static bool allocate_workspace(krylov_state *s)
{
    const krylov_problem *p = s->problem;
    const int own[] = {[METHOD_CG] = CG_VECTORS,
                       [METHOD_BICGSTAB] = BICGSTAB_VECTORS,
                       [METHOD_GMRES] = p->restart + 1};
    const int slots = p->method == METHOD_GMRES ? p->restart + 2 : SHORT_METHOD_SLOTS;
    const vector_space padded = {p->a->rows + p->padding, p->a->is_complex};
    s->stride = aligned_size(space_doubles(padded) * sizeof(double)) / sizeof(double);
    const size_t bytes =
        (size_t)(3 + own[p->method]) * s->stride * sizeof(double) + slots_bytes(slots);
    s->x = device_allocate(bytes, s->why);
    if (!s->x) {
        return p->method == METHOD_GMRES &&
               FAIL(s->why, "%s; a smaller --restart needs less", s->why->text);
    }
    s->r = s->x + s->stride;
    s->z = s->r + s->stride;
    s->others = s->z + s->stride;
    s->runner.slots = own_vector(s, own[p->method]);
    return hip_succeeded(hipMemsetAsync(s->x, 0, bytes, p->station->device.stream), "clearing",
                         s->why);
}

// Runs the method once from the host's residual, and replaces that with the new true one.
static bool run_and_check(krylov_state *s, const double *b, double *x, double *residual)
{
    static bool (*const methods[])(krylov_state *) = {run_cg, run_bicgstab, run_gmres};
    const krylov_problem *p = s->problem;
    const device *d = &p->station->device;
    const vector_space space = s->runner.space;
    const size_t bytes = space_doubles(space) * sizeof(double);
    if (!upload_bytes(p->station, s->r, residual, bytes, s->why) ||
        !finish_lap(p->watch, d, PHASE_TRANSFERS, s->why)) {
        return false;
    }
    const bool ran = methods[p->method](s);
    if ((!ran && !s->broke_down) ||
        !finish_lap(p->watch, d, p->watch->detailed ? PHASE_VECTORS : PHASE_ITERATIONS, s->why) ||
        !download_bytes(p->station, x, s->x, bytes, s->why)) {
        return false;
    }
    lap(p->watch, PHASE_TRANSFERS);
    residual_on_host(p->a, b, x, residual);
    s->residual = s->true_residual = norm(space, residual);
    lap(p->watch, PHASE_CHECKS);
    return ran || is_small(s);
}

bool krylov_solve(const krylov_problem *problem, const double *b, double *x,
                  krylov_progress *progress, failure *why)
{
    const vector_space space = space_of(problem->a);
    const size_t size = space_doubles(space);
    double *residual = allocate(size, sizeof(double), why);
    if (!residual) {
        return false;
    }
    memcpy(residual, b, size * sizeof(double));
    memset(x, 0, size * sizeof(double));
    krylov_state s = {.problem = problem,
                      .runner = {.station = problem->station, .space = space},
                      .sums = problem->station->sums,
                      .b_norm = norm(space, b),
                      .why = why};
    s.residual = s.true_residual = s.b_norm;
    s.goal = problem->tolerance * s.b_norm;
    lap(problem->watch, PHASE_CHECKS);

    bool well = allocate_workspace(&s);
    while (well && !is_small(&s)) {
        well = may_go_on(&s) ? run_and_check(&s, b, x, residual)
                             : FAIL(why, "no convergence in %d iterations", s.iterations);
    }
    *progress = (krylov_progress){s.iterations, s.b_norm == 0 ? 0 : s.true_residual / s.b_norm,
                                  s.broke_down};
    (void)hipFree(s.x);
    free(residual);
    lap(problem->watch, PHASE_DEVICE);
    return well;
}
