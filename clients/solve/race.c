#include "solve/race.h"

enum { FEWEST_RUNS = 2, MOST_RUNS = 10 };

const char *const *policies_for(const contender *c, const solver_options *options, bool solves)
{
    job work = factorization_job(options->preconditioner, options->block, options->boost);
    if (solves) {
        work = (job){.kind = JOB_SOLVE, .a = work.a};
    }
    return c->policies(&work);
}

static void try_policies(station *where, const library *with, linear_system *s,
                         const solver_options *options, double budget, race_result *best)
{
    const double deadline = wall_seconds() + budget;
    for (int k = 0; k < FEWEST_RUNS || (k < MOST_RUNS && wall_seconds() < deadline); k++) {
        race_result run = {.with = *with, .watch.last = wall_seconds()};
        run.solved = solve_on_device(where, with, s, options, &run.watch, &run.outcome, &run.why);
        if (!best->solved || (run.solved && whole_seconds(&run) < whole_seconds(best))) {
            *best = run;
        }
        if (!run.solved) {
            return;
        }
    }
}

race_result race(station *where, library with, linear_system *s, const solver_options *options,
                 double budget)
{
    const char *const *factor_policies = policies_for(with.contender, options, false);
    const char *const *solve_policies = policies_for(with.contender, options, true);
    race_result best = {.with = with, .why = {"it lacks this factorization"}};
    for (with.factor_policy = 0; factor_policies[with.factor_policy]; with.factor_policy++) {
        for (with.solve_policy = 0; solve_policies[with.solve_policy]; with.solve_policy++) {
            try_policies(where, &with, s, options, budget, &best);
        }
    }
    return best;
}
