// baton-solve's command line.
#pragma once

#include "common/input.h"
#include "solve/options.h"

enum { MOST_TRIES = 12 };

typedef struct {
    input_list inputs;
    solver_options solver;
    const char *solution;    // a path, or NULL
    const char *history;     // likewise
    const char *matrix_copy; // likewise
    bool profile;
    bool help;
    bool has_iterations;

    bool compare;
    double milliseconds; // for repeating a run
    double patience;     // a peer is stopped at this multiple of the best one's time; 0 for never
    const char *tries[MOST_TRIES]; // further words, each for a column of its own
    int try_count;
    bool without_peer;
    bool verbose;
} solve_settings;

extern const char solve_help[];

// Destroy the inputs after a failure too.
bool parse_solve_settings(int argc, char **argv, solve_settings *s, failure *why);
