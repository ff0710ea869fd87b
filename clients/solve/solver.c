#include "solve/solver.h"

#include "common/progress.h"
#include "solve/outputs.h"

krylov_problem describe_problem(station *where, const linear_system *s,
                                const solver_options *options, stopwatch *watch)
{
    const int restart = options->restart < s->a.rows ? options->restart : s->a.rows;
    return (krylov_problem){.a = &s->a,
                            .station = where,
                            .watch = watch,
                            .method = options->method,
                            .restart = restart,
                            .tolerance = options->tolerance,
                            .most_iterations = options->most_iterations};
}

static bool set_up(device_system *s, const solver_options *options, stopwatch *watch,
                   factor_outcome *outcome, failure *why)
{
    const device *d = &s->station->device;
    show_progress("uploading");
    if (!system_upload(s, why) || !finish_lap(watch, d, PHASE_TRANSFERS, why)) {
        return false;
    }
    show_progress("analysing");
    if (!system_analyse_factorization(s, why) || !finish_lap(watch, d, PHASE_ANALYSIS, why) ||
        !factorize(s, options, watch, outcome, why) ||
        (options->factors && !write_factors(s, options->factors, why))) {
        return false;
    }
    lap(watch, options->factors ? PHASE_OUTPUT : PHASE_FACTORIZATION);
    show_progress("analysing the solves");
    return system_analyse_maps(s, why) && finish_lap(watch, d, PHASE_ANALYSIS, why);
}

static void advise(const solver_options *o, const solve_outcome *outcome, failure *why)
{
    const bool unshifted =
        o->preconditioner == PRECONDITIONER_IC0 && o->fixed_shift && outcome->factors.negative > 0;
    const char *stronger = unshifted                   ? "--shift auto"
                           : o->method != METHOD_GMRES ? "--method gmres"
                                                       : "a larger --restart";
    if (outcome->progress.broke_down) {
        describe_failure(why, "%s; try %s", why->text,
                         o->method != METHOD_GMRES || unshifted ? stronger
                         : o->preconditioner == PRECONDITIONER_IC0
                             ? "a larger --shift, unless the matrix is singular"
                             : "a larger --boost or --shift, unless the matrix is singular");
    } else if (outcome->progress.iterations == o->most_iterations) {
        describe_failure(
            why, "%s; the residual is %.2e; try %s, more --iterations or a larger --tolerance",
            why->text, outcome->progress.residual, stronger);
    }
}

bool solve_on_device(station *where, const library *with, linear_system *s,
                     const solver_options *options, stopwatch *watch, solve_outcome *outcome,
                     failure *why)
{
    *outcome = (solve_outcome){0};
    device_system system = {.station = where,
                            .library = with,
                            .host = &s->a,
                            .kind = options->preconditioner,
                            .block = options->block,
                            .boost = options->boost * s->largest_entry};
    bool solved = outcome->iterated = set_up(&system, options, watch, &outcome->factors, why);
    if (solved) {
        krylov_problem problem = describe_problem(where, s, options, watch);
        problem.multiply = system_multiply;
        problem.precondition = system_precondition;
        problem.context = &system;
        problem.padding = scalar_rows(&system.a) - s->a.rows;
        solved = krylov_solve(&problem, s->b, s->x, &outcome->progress, why);
        if (!solved) {
            advise(options, outcome, why);
        }
    }
    system_destroy(&system);
    lap(watch, PHASE_DEVICE);
    return solved;
}
