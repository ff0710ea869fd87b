// How a back end measures its costs: probe_gpu.c with kernels, or probe_host.c.
#pragma once

#include "bench/floor.h"

typedef struct {
    int steps;    // hand-offs in one kernel; at least 16
    int patience; // polls after which a wait gives up
    int repeats;
    size_t copy_bytes; // the most to copy: a power of two, far more than any cache holds
} probe_effort;

bool probe_costs(const device *d, const probe_effort *effort, cost costs[COST_COUNT], failure *why);
