// What the Krylov methods share. In a cycle, a method starts from the residual r and from x = 0,
// and runs until the recurred residual meets the goal, or something else ends it.
#pragma once

#include "solve/krylov.h"

enum { BATCHES_AHEAD = 2 };

typedef struct {
    int length; // in steps
    bool uses_graphs;
    hipGraphExec_t graphs[LONGEST_BATCH + 1]; // by their steps
    hipEvent_t reported[BATCHES_AHEAD];
} batch_queue;

struct krylov_solver {
    krylov_problem problem;
    double *x; // starts the one allocation
    double *r;
    double *z;      // the preconditioner's output
    double *others; // the method's own vectors
    size_t stride;  // from one to the next
    batch_queue queue;

    // Those of the current run.
    const krylov_run *run;
    krylov_progress *progress; // its `end` stays END_IN_ERROR until there is another
    failure *why;
    double b_norm;
    double goal;     // for the residual's norm
    double residual; // its norm: true at a cycle's start, then recurred
};

enum { CG_VECTORS = 2, BICGSTAB_VECTORS = 4 };

// Queue the step of that number in a cycle.
bool queue_cg_step(krylov_solver *s, int step);
bool queue_bicgstab_step(krylov_solver *s, int step);

// Runs a cycle of either. Preparing it is no part of the iterations' time.
bool open_batches(krylov_solver *s);
bool prepare_batches(krylov_solver *s);
bool run_batches(krylov_solver *s);
void close_batches(krylov_solver *s);

// Has restart + 1 vectors. It waits for the device in each iteration.
bool run_gmres(krylov_solver *s);

static inline double *own_vector(const krylov_solver *s, int index)
{
    return s->others + (size_t)index * s->stride;
}

// BiCGStab's residual at the cycle's start.
static inline double *shadow_vector(const krylov_solver *s)
{
    return own_vector(s, BICGSTAB_VECTORS - 1);
}

static inline const device *device_of(const krylov_solver *s)
{
    return &s->problem.system->station->device;
}

// Into z. For Jacobi it does nothing, since a pass next to it takes the inverse diagonal.
bool precondition(krylov_solver *s, double *r);
bool sweep(krylov_solver *s, vector_pass pass);

// Takes note of the recurred residual after the iterations so far.
bool note_residual(krylov_solver *s, double residual);

// These end the run, and are false.
bool break_down(krylov_solver *s, int iteration, const char *name, bool is_zero);
bool run_out_of_time(krylov_solver *s);

bool is_out_of_time(const krylov_solver *s);
