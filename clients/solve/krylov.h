// Preconditioned CG and BiCGStab on host vectors, over any pair of linear maps.
#pragma once

#include "solve/vectors.h"

typedef enum { METHOD_CG, METHOD_BICGSTAB, METHOD_AUTO } krylov_method;

typedef bool (*linear_map)(void *context, const double *x, double *y, failure *why);

typedef struct {
    const sparse_matrix *a; // for true residuals, which owe nothing to the maps
    linear_map multiply;
    linear_map precondition;
    void *context;
    krylov_method method;
    double tolerance;
    int most_iterations;
} krylov_problem;

typedef struct {
    int iterations;
    double residual; // |b - A x| / |b|
} krylov_progress;

// Starts from x = 0. True only if the true residual meets the tolerance; where just the recurred
// one does, the method restarts.
bool krylov_solve(const krylov_problem *problem, const double *b, double *x,
                  krylov_progress *progress, failure *why);
