// What baton-solve does, without the printing.
#pragma once

#include "solve/krylov.h"
#include "solve/system.h"

typedef struct {
    preconditioner_kind preconditioner;
    krylov_method method;
    int block; // 0 for CSR
    int seed;
    int most_iterations;
    double tolerance;
} solver_options;

extern const solver_options default_solver_options;

typedef struct {
    sparse_matrix a;
    bool values_supplied;
    int added_diagonals;
    bool hermitian;
    double *b;
    double *x;
} linear_system;

// Loads the matrix, sets b = A x for a random x, and settles the options that are `auto`. Destroy
// the system after a failure too.
bool linear_system_load(linear_system *s, const char *input, solver_options *options, failure *why);
void linear_system_destroy(linear_system *s);

// The Krylov method's side of the options; the maps are left to fill in.
krylov_problem describe_problem(const linear_system *s, const solver_options *options);

// `progress` is left alone if the set-up fails.
bool solve_on_device(const device *d, linear_system *s, const solver_options *options,
                     stopwatch *watch, krylov_progress *progress, failure *why);
