// Times one contender on one job, the same way for all of them.
#pragma once

#include "bench/contender.h"
#include "bench/workload.h"

typedef enum { OUTCOME_ABSENT, OUTCOME_FAILED, OUTCOME_WRONG, OUTCOME_RIGHT } outcome;

typedef struct {
    outcome outcome;
    failure why; // if failed or wrong
    const char *policy;
    double analysis_seconds;
    double seconds; // the median run
    int runs;
    int rows_checked;
} measurement;

// Gives the fastest policy whose result is right. `budget` is in seconds.
measurement measure(const contender *c, void *library, const job *work, const workload *w,
                    double budget);
