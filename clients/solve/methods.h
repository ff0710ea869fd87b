// What the Krylov methods share. Each starts from the residual r, improves x, and runs until the
// recurred residual is small or the iterations are spent. It waits for the device once for each
// use of the preconditioner.
#pragma once

#include "solve/krylov.h"
#include "solve/passes.h"

typedef struct {
    const krylov_problem *problem;
    pass_runner runner;
    const number *sums; // as last fetched
    double b_norm;
    double goal;     // for the residual's norm
    double residual; // its norm: true at a method's start, then recurred
    double true_residual;
    int iterations;
    bool broke_down;
    double *x;
    double *r;
    double *z;      // the preconditioner's output
    double *others; // the method's own vectors
    size_t stride;  // from one to the next
    failure *why;
} krylov_state;

enum { CG_VECTORS = 2, BICGSTAB_VECTORS = 4, SHORT_METHOD_SLOTS = 8 };

bool run_cg(krylov_state *s);
bool run_bicgstab(krylov_state *s);

// Has restart + 1 vectors and restart + 2 slots, and ends after one cycle.
bool run_gmres(krylov_state *s);

static inline double *own_vector(const krylov_state *s, int index)
{
    return s->others + (size_t)index * s->stride;
}

static inline bool is_small(const krylov_state *s)
{
    return s->residual <= s->goal;
}

static inline bool may_go_on(const krylov_state *s)
{
    return !is_small(s) && s->iterations < s->problem->most_iterations;
}

void begin_iteration(krylov_state *s);
bool multiply(krylov_state *s, double *x, double *y);
bool precondition(krylov_state *s, double *x); // into z
bool sweep(krylov_state *s, vector_pass pass);
bool fetch(krylov_state *s, int slots);

// Reports a breakdown unless the divisor or step is finite and not zero.
bool is_usable(krylov_state *s, number value, const char *name);
