// Gets factors past bad pivots.
#pragma once

#include "solve/options.h"

typedef struct {
    int negative; // pivots of the first attempt
    int first_negative_row;
    int retries;
    double shift; // of the last attempt
} factor_outcome;

// Unless the options fix the shift, IC0 is repeated with a growing one until all pivots are
// positive. A zero pivot that remains is a failure.
bool factorize(device_system *s, const solver_options *options, stopwatch *watch,
               factor_outcome *outcome, failure *why);
