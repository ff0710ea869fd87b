// Times whole runs of the solver on one library.
#pragma once

#include "solve/solver.h"

typedef struct {
    bool solved;
    failure why;
    library with; // the policies of the run that counts
    solve_outcome outcome;
    stopwatch watch;
} race_result;

// The library's policies for the factorization, or for the solves, then NULL.
const char *const *policies_for(const contender *c, const solver_options *options, bool solves);

// The fastest converged run under any policies. Each pair of them runs twice, so that it is warm
// once, and then until it has had `budget` seconds.
race_result race(station *where, library with, linear_system *s, const solver_options *options,
                 double budget);

static inline double whole_seconds(const race_result *r)
{
    return seconds_in(&r->watch, PHASE_TRANSFERS, PHASE_ITERATIONS);
}

static inline double seconds_without_transfers(const race_result *r)
{
    return seconds_in(&r->watch, PHASE_ANALYSIS, PHASE_ITERATIONS);
}
