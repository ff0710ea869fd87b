// One whole run of the solver, without the printing.
#pragma once

#include "solve/factors.h"
#include "solve/linear_system.h"

typedef struct {
    factor_outcome factors;
    bool iterated; // false if the set-up failed
    krylov_progress progress;
} solve_outcome;

// The Krylov method's side of the options; the maps are left to fill in.
krylov_problem describe_problem(station *where, const linear_system *s,
                                const solver_options *options, stopwatch *watch);

// From the system on the host to x there. A failure names the option to try.
bool solve_on_device(station *where, const library *with, linear_system *s,
                     const solver_options *options, stopwatch *watch, solve_outcome *outcome,
                     failure *why);
