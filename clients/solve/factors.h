// Gets factors past bad pivots, and writes them.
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

// To PREFIX-L.mtx and, where the factorization has one, PREFIX-U.mtx or PREFIX-D.mtx.
bool write_factors(const device_system *s, const char *prefix, failure *why);
