// Of the costs, a CPU has only bandwidth, and the emulator none.
#include "bench/floor/probe.h"

#ifdef BATON_BACKEND_EMU

bool probe_costs(const device *d, const probe_effort *effort, cost costs[COST_COUNT], failure *why)
{
    (void)d;
    (void)effort;
    (void)why;
    for (int kind = 0; kind < COST_COUNT; kind++) {
        costs[kind].absent = "the emulator says nothing about speed";
    }
    return true;
}

#else

#include <math.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 20 };

// A thread has the same pieces each time, so that their pages lie near it.
static double time_copy(char *to, const char *from, size_t bytes)
{
    const double start = wall_seconds();
#pragma omp parallel for schedule(static)
    for (size_t at = 0; at < bytes; at += PIECE_BYTES) {
        memcpy(to + at, from + at, PIECE_BYTES);
    }
    return wall_seconds() - start;
}

bool probe_costs(const device *d, const probe_effort *effort, cost costs[COST_COUNT], failure *why)
{
    (void)d;
    for (int kind = 0; kind < COST_BANDWIDTH; kind++) {
        costs[kind].absent = "the cpu back end has no waves, workgroups or launches";
    }
    // Mapping a GPU's amount would take most of a second.
    const size_t bytes = effort->copy_bytes / 4 / PIECE_BYTES * PIECE_BYTES;
    char *from = device_allocate(2 * bytes, why);
    if (!from) {
        return false;
    }
#pragma omp parallel for schedule(static)
    for (size_t at = 0; at < bytes; at += PIECE_BYTES) {
        memset(from + at, 1, PIECE_BYTES);
    }
    double shortest = INFINITY;
    for (int k = 0; k < effort->repeats; k++) {
        shortest = fmin(shortest, time_copy(from + bytes, from, bytes));
    }
    (void)hipFree(from);
    costs[COST_BANDWIDTH].value = 2 * (double)bytes / (shortest * 1e9);
    return true;
}

#endif
