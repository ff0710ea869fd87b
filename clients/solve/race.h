// The time to a solution with one preconditioner: an update, then the iterations.
#pragma once

#include "solve/solver.h"

// A better outcome is a larger one.
typedef enum { RACE_NOT_RUN, RACE_FAILED, RACE_STOPPED, RACE_SOLVED } race_outcome;

typedef struct {
    race_outcome outcome;
    failure why;    // if it failed
    double seconds; // of the fastest run, or the limit at which it was stopped
    double update_seconds;
    krylov_progress progress;
} race_result;

typedef struct {
    double budget; // seconds for repeating a run
    double limit;  // seconds at which the first run is stopped; 0 for none
} race_rules;

race_result race(const krylov_problem *problem, const linear_system *s, race_rules rules);

static inline bool is_better(const race_result *one, const race_result *other)
{
    return one->outcome > other->outcome ||
           (one->outcome == other->outcome && one->seconds < other->seconds);
}
