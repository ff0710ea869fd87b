// What baton-solve prints about one run.
#pragma once

#include "solve/solver.h"

void print_problem(const char *input, const linear_system *system, const solver_options *options);
void print_solver(const solver *s);
void print_outcome(const linear_system *system, const solver_options *options,
                   const krylov_progress *progress);
void print_times(const stopwatch *watch);
