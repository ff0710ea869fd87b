// What baton-solve prints about one run.
#pragma once

#include "solve/solver.h"

void print_problem(const char *input, const linear_system *system, const solver_options *options);
void print_outcome(const solve_outcome *outcome, bool converged, const stopwatch *watch);
