// The costs of the device at hand, and the floor that they put under a routine's time.
#pragma once

#include "common/device.h"

typedef enum {
    COST_WAVE_SHUFFLE,
    COST_BARRIER,
    COST_SHARED_POLL,
    COST_CLUSTER_POLL,
    COST_DEVICE_POLL,
    COST_LAUNCH,
    COST_BANDWIDTH,
    COST_COUNT
} cost_kind;

typedef struct {
    double value;       // in nanoseconds; bandwidth in bytes a nanosecond
    const char *absent; // why it was not measured, or NULL
} cost;

typedef struct {
    char device[256];
    cost of[COST_COUNT];
} device_costs;

// A cost that the device does not have, or did not show, is absent and no failure.
bool measure_costs(const device *d, device_costs *costs, failure *why);

// As text, in the form that BATON_COSTS reads, or as JSON records.
void print_costs(const device_costs *costs, bool json);

// launch + max(levels x barrier, bytes / bandwidth), without the terms that are absent. NaN if the
// bandwidth is.
double floor_seconds(const device_costs *costs, double levels, double bytes);
