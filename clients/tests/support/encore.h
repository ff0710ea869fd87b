// A checked call, made again and again with the same input. Any thread may run an encore: it uses
// nothing of the harness.
#pragma once

#include "support/job.h"

typedef struct {
    job *j;
    size_t bytes;   // of the output array
    void *output;   // on the device, as are the next two
    void *input;    // what the output array holds before a call
    char *results;  // of `turns` calls
    char *fetched;  // the same, on the host
    void *expected; // on the host
    int turns;      // between two waits for the stream
} encore;

// Runs the analysed job once, and checks that against the reference.
encore encore_create(job *j, int turns);

// Makes `turns` calls on the job's handle and `stream`, which must be the handle's. Returns NULL if
// each gave the bits of the first, and otherwise what went wrong.
const char *encore_run(const encore *e, hipStream_t stream);

void expect_encore(const encore *e);
