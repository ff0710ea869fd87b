#include "solve/single_run.h"

#include "common/matrix_output.h"
#include "common/progress.h"
#include "solve/outputs.h"
#include "solve/summary.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const solve_settings *settings;
    linear_system system;
    stopwatch watch;
    residual_history history;
    krylov_progress progress;
} single_run;

static void complain(const single_run *run, const char *text)
{
    clear_progress();
    fprintf(stderr, "baton-solve: %s: %s\n", run->settings->inputs.names[0], text);
}

static bool save_factors(single_run *run, const solver *s, failure *why)
{
    exported_factors factors;
    const bool written =
        export_factors(&s->m, &s->system.station->device, run->system.rows, &factors, why) &&
        write_factors(run->settings, &factors, why);
    exported_factors_destroy(&factors);
    lap(&run->watch, PHASE_OUTPUT);
    return written;
}

static bool solve_on_device(single_run *run, failure *why)
{
    const solve_settings *settings = run->settings;
    station where;
    solver s = {0};
    bool solved = station_open(&where, why);
    lap(&run->watch, PHASE_DEVICE);
    solved = solved && solver_set_up(&s, &where, &run->system, &settings->solver, &run->watch, why);
    if (solved) {
        print_solver(&s);
        solved = (!settings->solver.factors || save_factors(run, &s, why)) &&
                 solver_run(&s, &run->system, &run->watch, settings->history ? &run->history : NULL,
                            &run->progress, why);
    }
    solver_destroy(&s);
    station_close(&where);
    lap(&run->watch, PHASE_DEVICE);
    return solved;
}

// At rounding level, x is as good as it can be, though not as good as was asked.
static bool save_results(single_run *run, bool solved)
{
    const solve_settings *settings = run->settings;
    const bool has_solution = solved || run->progress.end == END_AT_ROUNDING_LEVEL;
    failure why;
    const bool written = (!settings->solution || !has_solution ||
                          write_solution(&run->system, settings->solution, &why)) &&
                         (!settings->history || write_history(&run->history, settings->history,
                                                              settings->solver.tolerance, &why));
    if (settings->solution || settings->history) {
        lap(&run->watch, PHASE_OUTPUT);
    }
    if (!written) {
        complain(run, why.text);
    }
    return written;
}

static bool solve_loaded(single_run *run)
{
    const solver_options *options = &run->settings->solver;
    failure why;
    print_problem(run->settings->inputs.names[0], &run->system, options);
    const bool solved = solve_on_device(run, &why);
    bool written = true;
    if (run->progress.end != END_IN_ERROR) {
        print_outcome(&run->system, options, &run->progress);
        written = save_results(run, solved);
        print_times(&run->watch);
    }
    if (!solved) {
        complain(run, why.text);
    } else if (run->progress.end == END_WITH_ROWS_IN_DOUBT) {
        describe_failure(&why,
                         "warning: the row-scaled residual stays at %.2e, so x may be wrong "
                         "where the rows are small (%s)",
                         run->progress.row_scaled, why.text);
        complain(run, why.text);
    }
    return solved && written;
}

static bool save_matrix(const single_run *run)
{
    failure why;
    const bool written =
        write_matrices(&(matrix_file){run->settings->matrix_copy, &run->system.a}, 1, &why);
    if (!written) {
        complain(run, why.text);
    }
    clear_progress();
    return written;
}

bool solve_one(solve_settings *settings)
{
    single_run run = {
        .settings = settings,
        .watch = {.last = wall_seconds(), .detailed = !IS_GPU_BUILD || settings->profile}};
    failure why;
    // Loading settles the preconditioner, and with it the names of the factors.
    const bool loaded =
        check_outputs(settings, &why) &&
        linear_system_load(&run.system, settings->inputs.names[0], &settings->solver, &why) &&
        check_outputs(settings, &why);
    lap(&run.watch, PHASE_INPUT);
    if (!loaded) {
        complain(&run, why.text);
    }
    const bool solved = loaded && (settings->matrix_copy ? save_matrix(&run) : solve_loaded(&run));
    linear_system_destroy(&run.system);
    free(run.history.rows);
    return solved;
}
