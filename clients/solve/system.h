// A matrix and its incomplete factors on the device, as two linear maps on host vectors.
#pragma once

#include "common/operation.h"

typedef enum {
    PRECONDITIONER_IC0,
    PRECONDITIONER_ILU0,
    PRECONDITIONER_ILDLT0,
    PRECONDITIONER_AUTO
} preconditioner_kind;

typedef enum {
    PHASE_INPUT,
    PHASE_SET_UP,
    PHASE_ANALYSIS,
    PHASE_FACTORIZATION,
    PHASE_SOLVES,
    PHASE_PRODUCTS,
    PHASE_COPIES,
    PHASE_HOST_VECTORS,
    PHASE_COUNT
} phase;

// Gives every moment to one phase.
typedef struct {
    double seconds[PHASE_COUNT];
    double last;
} stopwatch;

// The time since the last lap was spent in this phase.
static inline void lap(stopwatch *watch, phase spent_in)
{
    const double now = wall_seconds();
    watch->seconds[spent_in] += now - watch->last;
    watch->last = now;
}

enum { MOST_SOLVES = 3 };

typedef struct {
    const device *device;
    stopwatch *watch;
    device_matrix a;
    void *factors;
    void *vectors[2];
    size_t host_vector_bytes; // without the last block's padding
    operation product;
    operation factorization;
    operation solves[MOST_SOLVES];
    int solve_count;
} device_system;

// Given the device and the stopwatch, uploads, analyses and factorizes. A block size of 0 means
// CSR. Destroy the system after a failure too.
bool system_create(device_system *s, const sparse_matrix *a, preconditioner_kind kind, int block,
                   failure *why);
void system_destroy(device_system *s);

bool system_multiply(void *system, const double *x, double *y, failure *why);
bool system_precondition(void *system, const double *x, double *y, failure *why);
