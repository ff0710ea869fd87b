// The system on the host.
#pragma once

#include "solve/options.h"

typedef struct {
    sparse_matrix a;
    bool values_supplied;
    int added_diagonals;
    bool hermitian;
    double largest_entry;
    int exponent; // b and x are divided by this power of two, to keep squares in range
    double *b;
    double *x;
} linear_system;

// Loads the matrix and b, and settles the options that are `auto`. Destroy the system after a
// failure too.
bool linear_system_load(linear_system *s, const char *input, solver_options *options, failure *why);
void linear_system_destroy(linear_system *s);

// Leaves x at its true scale.
bool write_solution(linear_system *s, const char *path, failure *why);
