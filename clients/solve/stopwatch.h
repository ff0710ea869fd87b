// Gives every moment of a run to one phase.
#pragma once

#include "common/device.h"

typedef enum {
    PHASE_INPUT,
    PHASE_DEVICE, // starting it, and releasing memory
    PHASE_TRANSFERS,
    PHASE_FACTORIZATION, // with the ordering and the analyses
    PHASE_ITERATIONS,    // or, in detail, the next three
    PHASE_PRECONDITIONER,
    PHASE_PRODUCTS,
    PHASE_VECTORS,
    PHASE_CHECKS,
    PHASE_OUTPUT,
    PHASE_COUNT
} phase;

typedef struct {
    double seconds[PHASE_COUNT];
    double last;
    bool detailed; // which on a GPU costs a wait after each step of an iteration
} stopwatch;

// The time since the last lap was spent in this phase.
static inline void lap(stopwatch *watch, phase spent_in)
{
    const double now = wall_seconds();
    watch->seconds[spent_in] += now - watch->last;
    watch->last = now;
}

// Likewise, once the device has done its share.
static inline bool finish_lap(stopwatch *watch, const device *d, phase spent_in, failure *why)
{
    const bool finished = device_wait(d, why);
    lap(watch, spent_in);
    return finished;
}

// From `first` to `last`, both included.
static inline double seconds_in(const stopwatch *watch, phase first, phase last)
{
    double sum = 0;
    for (int k = first; k <= (int)last; k++) {
        sum += watch->seconds[k];
    }
    return sum;
}
