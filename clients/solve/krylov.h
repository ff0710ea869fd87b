// Preconditioned CG, BiCGStab and GMRES on vectors in device memory.
#pragma once

#include "solve/history.h"
#include "solve/preconditioner.h"
#include "solve/stopwatch.h"

typedef enum { METHOD_CG, METHOD_BICGSTAB, METHOD_GMRES, METHOD_AUTO } krylov_method;

enum { LONGEST_RESTART = 1000 };

// The row-scaled residual may be so many times the tolerance.
enum { ROW_SCALED_SLACK = 100 };

typedef struct {
    const device_system *system;
    const preconditioner *m;
    krylov_method method;
    int restart; // GMRES's
    double tolerance;
    int most_iterations;
    bool judges_rows;  // the row-scaled residual must be small too
    bool queues_ahead; // the host gives the device batches of steps, and learns of the end late
    bool uses_graphs;  // for those batches
} krylov_problem;

typedef struct krylov_solver krylov_solver;

// NULL on failure, which krylov_close takes too.
krylov_solver *krylov_open(const krylov_problem *problem, failure *why);
void krylov_close(krylov_solver *s);

typedef struct {
    const double *b; // both on the host
    double *x;
    stopwatch *watch;
    double time_limit;         // seconds of iterating; 0 for none
    int64_t foreseen_steps;    // those of an earlier run, so that none is queued in vain; or 0
    residual_history *history; // or NULL
} krylov_run;

typedef enum {
    END_IN_ERROR,
    END_CONVERGED,
    END_WITH_ROWS_IN_DOUBT, // converged, but not in the row-scaled residual
    END_AT_ROUNDING_LEVEL,  // the recurred residual keeps falling, and the true one does not
    END_STALLED,            // restarts make no progress
    END_IN_BREAKDOWN,
    END_OF_ITERATIONS,
    END_OF_TIME
} krylov_end;

// The residuals are those of the best x, relative to b's.
typedef struct {
    krylov_end end;
    int iterations;
    int64_t steps;      // uses of the preconditioner
    int64_t idle_steps; // those that were queued beyond a halt
    double residual;
    double row_scaled; // NaN unless it is judged
    bool in_graphs;
} krylov_progress;

// Starts from x = 0, and leaves the best x that it has checked. True only if the true residual,
// which the host computes, meets the tolerance.
bool krylov_solve(krylov_solver *s, const krylov_run *run, krylov_progress *progress, failure *why);
