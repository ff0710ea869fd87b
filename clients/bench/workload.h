// A matrix with its timing values on the device, and the operands of one job on it.
#pragma once

#include "common/operation.h"
#include "common/timing_values.h"

// Page-locked host memory, through which all bulk data goes. It holds the largest block.
typedef struct {
    void *data;
    size_t bytes;
} staging_area;

typedef struct {
    int64_t levels;
    size_t bytes;
} plan_size;

typedef struct {
    const device *device;
    staging_area staging;
    timing_values values;
    device_matrix a;    // never overwritten
    plan_size plans[2]; // lower and upper; 0 until asked for
} workload;

// Given everything in `w` but a's sizes and arrays.
bool workload_upload(workload *w, failure *why);

static inline rocsparse_fill_mode fill_mode_of(bool upper)
{
    return upper ? rocsparse_fill_mode_upper : rocsparse_fill_mode_lower;
}

// Analyses a solve with one triangle. Close the operation after a failure too.
bool workload_analyse(const workload *w, bool upper, operation *op, failure *why);

bool workload_plan(workload *w, bool upper, plan_size *plan, failure *why);

// The size of the buffer that Baton asks for.
bool job_buffer_bytes(const job *work, const workload *w, size_t *bytes, failure *why);

static inline number right_hand_side(const workload *w, size_t at)
{
    return random_number(~(uint64_t)at, w->values.is_complex);
}

// Given the job's kind, triangle and columns, gives it vectors, or values of its own to factorize.
// Release them after a failure too.
bool job_allocate(job *work, const workload *w, failure *why);
void job_release(job *work);

// Queues what a run needs beforehand: fresh values, or the right-hand sides of a solve in place.
bool job_refresh(const job *work, const workload *w, bool in_place, failure *why);

// Queues a fill of the solution with NaN, so that an earlier result cannot pass for the next one.
bool job_spoil_result(const job *work, const workload *w, failure *why);

// What a solve's plan should stay under: twice the caller's matrix, and 64 bytes a row.
double plan_bound(const device_matrix *a);

// Likewise for the buffer: one copy of the values and of the solution, and 16 bytes a row.
double buffer_bound(const job *work);

// What the job must read and write at least.
double job_bytes(const job *work, const workload *w);
