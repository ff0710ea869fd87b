#include "common/arguments.h"
#include "solve/compare.h"
#include "solve/single_run.h"

#include <signal.h>
#include <stdlib.h>

static bool solve_all(const solve_settings *s)
{
    station where;
    failure why;
    comparison c = {.settings = s, .station = &where, .out = stdout};
    bool started = station_open(&where, &why);
    if (started && peer_contender && !s->without_peer) {
        c.peer = (library){peer_contender, peer_contender->start(&where.device, &why)};
        started = c.peer.state || FAIL(&why, "%s; --no-peer runs without it", why.text);
    }
    if (!started) {
        fprintf(stderr, "baton-solve: %s\n", why.text);
    }
    const bool solved = started && compare(&c);
    if (c.peer.state) {
        c.peer.contender->stop(c.peer.state);
    }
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
