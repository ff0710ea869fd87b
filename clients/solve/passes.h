// Runs vector passes: cpu/ with threads, gpu/ with kernels. The order of a sum depends on nothing
// but the matrix's pattern and, on a GPU, the wave size. Neither call waits for the device.
#pragma once

#include "common/device.h"
#include "solve/pass.h"

typedef struct {
    const device *device;
    pass_space space;
    void *scratch; // in device memory, zeroed once
} pass_runner;

size_t pass_scratch_bytes(void);

bool run_pass(const pass_runner *runner, const vector_pass *pass, failure *why);

// `copy` is in page-locked host memory.
bool report_scalars(const pass_runner *runner, krylov_scalars *copy, failure *why);
