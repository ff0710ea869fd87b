// Runs vector passes: cpu/ with threads, gpu/ with kernels. The order of a sum depends on nothing
// but the vectors' length and, on a GPU, the wave size.
#pragma once

#include "solve/pass.h"
#include "solve/station.h"
#include "solve/vectors.h"

typedef struct {
    station *station;
    vector_space space;
    void *slots; // in device memory, zeroed
} pass_runner;

size_t slots_bytes(int count);

// Does not wait for the device.
bool run_pass(const pass_runner *runner, const vector_pass *pass, failure *why);

// Waits for the device, and leaves the first `count` slots in the station's `sums`.
bool fetch_sums(const pass_runner *runner, int count, failure *why);

static inline vector_update update_of(double *out, const double *base, number factor,
                                      const double *vector)
{
    return (vector_update){out, base, {creal(factor), cimag(factor)}, vector};
}
