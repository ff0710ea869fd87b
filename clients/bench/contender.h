// A library that the tools time.
#pragma once

#include "bench/check.h"

enum { MOST_POLICIES = 2 };

typedef struct {
    const char *name;

    // A contender's state for the whole run, or NULL and a cause.
    void *(*start)(const device *d, failure *why);
    void (*stop)(void *library);

    // The names of the ways in which it can do the job, then NULL. None if it lacks the routine.
    const char *const *(*policies)(const job *work);

    // Whether it takes the right-hand sides in y. NULL for never.
    bool (*solves_in_place)(const job *work);

    // Everything before the analysis. `*task` is to be closed whenever it is set.
    bool (*open)(void *library, const job *work, int policy, void **task, failure *why);
    bool (*analyse)(void *task, failure *why);
    bool (*run)(void *task, failure *why);
    void (*close)(void *task);

    // For whole solvers. The first gives a solve other vectors. The second follows a change of the
    // job's values, and keeps as much of the analysis as the library allows.
    void (*set_vectors)(void *task, void *x, void *y);
    bool (*take_values)(void *task, failure *why);

    // NULL where the check that goes with the job's kind will do.
    bool (*check)(void *task, verdict *v, failure *why);
} contender;

extern const contender baton_contender;

// NULL in a build without one.
extern const contender *const peer_contender;
