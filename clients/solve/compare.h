// baton-solve --compare: the same solver on Baton and on a peer, for each input.
#pragma once

#include "common/input.h"
#include "solve/solver.h"

#include <stdio.h>

typedef struct {
    station *station;
    library own;
    library peer; // without a contender if there is none
    double budget;
    FILE *out;
} comparison;

// Prints a table and geometric means. False if an input is unusable or Baton did not converge.
bool compare(const comparison *c, const input_list *inputs, const solver_options *options);
