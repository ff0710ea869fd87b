#include "solve/methods.h"

#include "common/progress.h"

void begin_iteration(krylov_state *s)
{
    s->iterations++;
    if (progress_is_due()) {
        show_progress("iteration %d of at most %d, residual %.1e of %.1e", s->iterations,
                      s->problem->most_iterations, s->residual / s->b_norm, s->problem->tolerance);
    }
}

static bool account(const krylov_state *s, phase spent_in)
{
    const krylov_problem *p = s->problem;
    return !p->watch->detailed || finish_lap(p->watch, &p->station->device, spent_in, s->why);
}

bool multiply(krylov_state *s, double *x, double *y)
{
    return s->problem->multiply(s->problem->context, x, y, s->why) && account(s, PHASE_PRODUCTS);
}

bool precondition(krylov_state *s, double *x)
{
    return s->problem->precondition(s->problem->context, x, s->z, s->why) &&
           account(s, PHASE_SOLVES);
}

bool sweep(krylov_state *s, vector_pass pass)
{
    return run_pass(&s->runner, &pass, s->why) && account(s, PHASE_VECTORS);
}

bool fetch(krylov_state *s, int slots)
{
    return fetch_sums(&s->runner, slots, s->why) && account(s, PHASE_VECTORS);
}

bool is_usable(krylov_state *s, number value, const char *name)
{
    s->broke_down = value == 0 || !is_finite_number(value);
    return !s->broke_down || FAIL(s->why, "breakdown in iteration %d: %s is %s", s->iterations,
                                  name, value == 0 ? "zero" : "not finite");
}
