#include "solve/methods.h"

#include "common/progress.h"

static bool account(const krylov_solver *s, phase spent_in)
{
    stopwatch *watch = s->run->watch;
    return !watch->detailed || finish_lap(watch, device_of(s), spent_in, s->why);
}

bool precondition(krylov_solver *s, double *r)
{
    const preconditioner *m = s->problem.m;
    return m->inverse_diagonal ||
           (m->apply(m->state, r, s->z, s->why) && account(s, PHASE_PRECONDITIONER));
}

bool sweep(krylov_solver *s, vector_pass pass)
{
    return run_pass(&s->problem.system->runner, &pass, s->why) &&
           account(s, pass.kind == PASS_PRODUCT ? PHASE_PRODUCTS : PHASE_VECTORS);
}

bool note_residual(krylov_solver *s, double residual)
{
    s->residual = residual;
    if (progress_is_due()) {
        show_progress("iteration %d of at most %d, residual %.1e of %.1e", s->progress->iterations,
                      s->problem.most_iterations, residual / s->b_norm, s->problem.tolerance);
    }
    if (!s->run->history) {
        return true;
    }
    history_row *row = history_at(s->run->history, s->progress->iterations, s->why);
    if (row) {
        row->recurred = residual / s->b_norm;
    }
    return row != NULL;
}

bool break_down(krylov_solver *s, int iteration, const char *name, bool is_zero)
{
    s->progress->end = END_IN_BREAKDOWN;
    s->progress->iterations = iteration;
    return FAIL(s->why, "breakdown in iteration %d: %s is %s", iteration, name,
                is_zero ? "zero" : "not finite");
}

bool run_out_of_time(krylov_solver *s)
{
    s->progress->end = END_OF_TIME;
    return FAIL(s->why, "stopped after %d iterations", s->progress->iterations);
}

bool is_out_of_time(const krylov_solver *s)
{
    const stopwatch *watch = s->run->watch;
    return s->run->time_limit > 0 &&
           watch->seconds[PHASE_ITERATIONS] + wall_seconds() - watch->last > s->run->time_limit;
}
