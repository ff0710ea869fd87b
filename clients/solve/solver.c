#include "solve/solver.h"

#include "common/progress.h"
#include "solve/advice.h"

#include <string.h>

bool create_preconditioner(const device_system *s, const solver_options *options, preconditioner *m,
                           failure *why)
{
    if (options->preconditioner == PRECONDITIONER_JACOBI) {
        return create_jacobi(s, m, why);
    }
    option_words words;
    *m = (preconditioner){0};
    return words_for_object(options, &words, why) &&
           create_object(s, options->block, words.text, m, why);
}

krylov_method settle_method(const linear_system *s, const solver_options *options,
                            const preconditioner *m)
{
    if (options->method != METHOD_AUTO) {
        return options->method;
    }
    const bool is_ilu = m->info && strcmp(m->info->kind, "ilu") == 0;
    return s->may_be_definite && !is_ilu ? METHOD_CG : METHOD_BICGSTAB;
}

krylov_problem describe_problem(const device_system *s, const preconditioner *m,
                                const solver_options *options)
{
    return (krylov_problem){.system = s,
                            .m = m,
                            .method = options->method,
                            .restart = options->restart,
                            .tolerance = options->tolerance,
                            .most_iterations = options->most_iterations,
                            .queues_ahead = IS_GPU_BUILD,
                            .uses_graphs = IS_GPU_BUILD && !options->without_graphs};
}

bool solver_set_up(solver *s, station *where, const linear_system *system,
                   const solver_options *options, stopwatch *watch, failure *why)
{
    *s = (solver){.options = *options};
    show_progress("uploading");
    if (!system_upload(&s->system, where, &system->a, why)) {
        return false;
    }
    show_progress("factorizing");
    if (!create_preconditioner(&s->system, options, &s->m, why)) {
        return false;
    }
    lap(watch, PHASE_TRANSFERS);
    watch->seconds[PHASE_TRANSFERS] -= s->m.create_seconds;
    watch->seconds[PHASE_FACTORIZATION] += s->m.create_seconds;
    s->options.method = settle_method(system, options, &s->m);
    return true;
}

void solver_destroy(solver *s)
{
    preconditioner_destroy(&s->m);
    system_destroy(&s->system);
}

bool solver_run(const solver *s, linear_system *system, stopwatch *watch, residual_history *history,
                krylov_progress *progress, failure *why)
{
    krylov_problem problem = describe_problem(&s->system, &s->m, &s->options);
    problem.judges_rows = true;
    problem.queues_ahead &= !watch->detailed;
    const krylov_run run = {.b = system->b, .x = system->x, .watch = watch, .history = history};
    *progress = (krylov_progress){0};
    krylov_solver *krylov = krylov_open(&problem, why);
    lap(watch, PHASE_DEVICE);
    const bool solved = krylov && krylov_solve(krylov, &run, progress, why);
    krylov_close(krylov);
    lap(watch, PHASE_DEVICE);
    if (!solved) {
        advise(&s->options, s->m.info, progress, why);
    }
    return solved;
}
