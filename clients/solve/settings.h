// baton-solve's command line.
#pragma once

#include "common/input.h"
#include "solve/options.h"

typedef struct {
    input_list inputs;
    solver_options solver;
    const char *solution; // a path, or NULL
    bool compare;
    double milliseconds; // for repeating a run
    bool profile;
    bool help;
} solve_settings;

extern const char solve_help[];

// Destroy the inputs after a failure too.
bool parse_solve_settings(int argc, char **argv, solve_settings *s, failure *why);
