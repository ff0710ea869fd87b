#include "solve/race.h"

enum { MOST_RUNS = 10 };

typedef struct {
    const krylov_problem *problem;
    const linear_system *system;
    krylov_solver *solver;
} racer;

static race_result run_once(const racer *r, double limit, int64_t foreseen_steps)
{
    const double slack = 0.002; // a first run also pays for cold caches and new graphs
    const preconditioner *m = r->problem->m;
    const device *d = &r->problem->system->station->device;
    race_result result = {.outcome = RACE_FAILED};
    stopwatch watch = {.last = wall_seconds()};
    if (!m->update(m->state, &result.why) ||
        !finish_lap(&watch, d, PHASE_FACTORIZATION, &result.why)) {
        return result;
    }
    const krylov_run run = {.b = r->system->b,
                            .x = r->system->x,
                            .watch = &watch,
                            .time_limit = limit > 0 ? limit + slack : 0,
                            .foreseen_steps = foreseen_steps};
    if (krylov_solve(r->solver, &run, &result.progress, &result.why)) {
        result.outcome = RACE_SOLVED;
    }
    result.update_seconds = watch.seconds[PHASE_FACTORIZATION];
    result.seconds = result.update_seconds + watch.seconds[PHASE_ITERATIONS];
    if (result.progress.end == END_OF_TIME) {
        result.outcome = RACE_STOPPED;
        result.seconds = limit;
    }
    return result;
}

// The first run learns of its end late, and so has queued steps in vain, which cost a slow
// preconditioner more than a fast one. Later runs queue only the steps that it needed.
static race_result repeat(const racer *r, race_rules rules)
{
    const double negligible = 0.01;
    race_result best = run_once(r, rules.limit, 0);
    const krylov_progress first = best.progress;
    const int fewest_runs = (double)first.idle_steps > negligible * (double)first.steps ? 2 : 1;
    double spent = best.seconds;
    for (int runs = 1; best.outcome == RACE_SOLVED &&
                       (runs < fewest_runs || (runs < MOST_RUNS && spent < rules.budget));
         runs++) {
        const race_result next = run_once(r, 0, first.steps);
        if (next.outcome != RACE_SOLVED) {
            break;
        }
        spent += next.seconds;
        best = is_better(&next, &best) ? next : best;
    }
    return best;
}

race_result race(const krylov_problem *problem, const linear_system *s, race_rules rules)
{
    race_result result = {.outcome = RACE_FAILED};
    const preconditioner *m = problem->m;
    racer r = {problem, s, NULL};
    // The first update may load kernels.
    if (m->update(m->state, &result.why)) {
        r.solver = krylov_open(problem, &result.why);
    }
    if (r.solver) {
        result = repeat(&r, rules);
    }
    krylov_close(r.solver);
    return result;
}
