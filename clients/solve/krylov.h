// Preconditioned CG, BiCGStab and GMRES on vectors in device memory, over any pair of linear maps.
#pragma once

#include "solve/station.h"
#include "solve/stopwatch.h"
#include "solve/vectors.h"

typedef enum { METHOD_CG, METHOD_BICGSTAB, METHOD_GMRES, METHOD_AUTO } krylov_method;

enum { LONGEST_RESTART = 1000 };

// Works in the order of the station's stream, and need not wait for it.
typedef bool (*linear_map)(void *context, double *x, double *y, failure *why);

typedef struct {
    const sparse_matrix *a; // for true residuals, which owe nothing to the maps
    station *station;
    stopwatch *watch;
    linear_map multiply;
    linear_map precondition;
    void *context;
    int padding; // rows that the maps want after a vector's end, and keep at zero
    krylov_method method;
    int restart; // GMRES's
    double tolerance;
    int most_iterations;
} krylov_problem;

typedef struct {
    int iterations;
    double residual; // |b - A x| / |b|
    bool broke_down;
} krylov_progress;

// b and x are on the host. Starts from x = 0. True only if the true residual meets the tolerance;
// where just the recurred one does, the method restarts.
bool krylov_solve(const krylov_problem *problem, const double *b, double *x,
                  krylov_progress *progress, failure *why);
