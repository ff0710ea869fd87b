#include "common/arguments.h"
#include "common/progress.h"
#include "solve/compare.h"
#include "solve/outputs.h"
#include "solve/settings.h"
#include "solve/summary.h"

#include <signal.h>
#include <stdlib.h>

#if defined(BATON_BACKEND_CUDA) || defined(BATON_BACKEND_HIP)
static const bool waiting_is_free = false;
#else
static const bool waiting_is_free = true;
#endif

static bool start_library(library *l, const contender *c, const station *where, failure *why)
{
    *l = (library){.contender = c, .state = c->start(&where->device, why)};
    return l->state != NULL;
}

static void stop_library(const library *l)
{
    if (l->state) {
        l->contender->stop(l->state);
    }
}

static bool solve_loaded(const solve_settings *s, linear_system *system, stopwatch *watch,
                         failure *why)
{
    station where;
    library baton = {0};
    solve_outcome outcome = {0};
    const bool started =
        station_open(&where, why) && start_library(&baton, &baton_contender, &where, why);
    lap(watch, PHASE_DEVICE);
    const bool solved =
        started && solve_on_device(&where, &baton, system, &s->solver, watch, &outcome, why);
    stop_library(&baton);
    station_close(&where);
    lap(watch, PHASE_DEVICE);
    bool written = true;
    if (solved && s->solution) {
        written = write_solution(system, s->solution, why);
        lap(watch, PHASE_OUTPUT);
    }
    print_outcome(&outcome, solved, watch);
    return solved && written;
}

static bool solve_one(solve_settings *s)
{
    const char *input = s->inputs.names[0];
    stopwatch watch = {.last = wall_seconds(), .detailed = waiting_is_free || s->profile};
    linear_system system = {0};
    failure why;
    // Loading settles the preconditioner, and with it the names of the factors.
    bool solved = check_outputs(s, &why) && linear_system_load(&system, input, &s->solver, &why) &&
                  check_outputs(s, &why);
    lap(&watch, PHASE_INPUT);
    if (solved) {
        print_problem(input, &system, &s->solver);
        solved = solve_loaded(s, &system, &watch, &why);
    }
    linear_system_destroy(&system);
    if (!solved) {
        clear_progress();
        fprintf(stderr, "baton-solve: %s: %s\n", input, why.text);
    }
    return solved;
}

static bool solve_all(const solve_settings *s)
{
    station where;
    failure why;
    comparison c = {.station = &where, .budget = s->milliseconds * 1e-3, .out = stdout};
    const bool has_peer = peer_contender && peer_contender->set_vectors;
    const bool started = station_open(&where, &why) &&
                         start_library(&c.own, &baton_contender, &where, &why) &&
                         (!has_peer || start_library(&c.peer, peer_contender, &where, &why));
    if (!started) {
        fprintf(stderr, "baton-solve: %s\n", why.text);
    }
    const bool solved = started && compare(&c, &s->inputs, &s->solver);
    stop_library(&c.peer);
    stop_library(&c.own);
    station_close(&where);
    return solved;
}

int main(int argc, char **argv)
{
    solve_settings s;
    failure why;
    int status = EXIT_SUCCESS;
    signal(SIGXFSZ, SIG_IGN); // a limit on file sizes then fails the write, which is cleaned up
    if (!parse_solve_settings(argc, argv, &s, &why)) {
        fprintf(stderr, "baton-solve: %s\nSee baton-solve --help.\n", why.text);
        status = EXIT_USAGE;
    } else if (s.help) {
        fputs(solve_help, stdout);
    } else if (!(s.compare ? solve_all(&s) : solve_one(&s))) {
        status = EXIT_FAILURE;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "baton-solve: cannot write the results\n");
        status = EXIT_FAILURE;
    }
    input_list_destroy(&s.inputs);
    return status;
}
