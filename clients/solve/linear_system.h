// The system on the host.
#pragma once

#include "solve/options.h"

typedef struct {
    sparse_matrix a; // padded to whole blocks, like the vectors
    int rows;        // both without the padding
    int entries;
    bool values_supplied;
    int added_diagonals;
    bool hermitian;
    bool may_be_definite; // Hermitian, with a positive diagonal
    double largest_entry;
    int exponent; // b and x are divided by this power of two, to keep squares in range
    double *b;
    double *x;
} linear_system;

// Loads the matrix and b, and checks the options against them. Destroy the system after a failure
// too.
bool linear_system_load(linear_system *s, const char *input, solver_options *options, failure *why);
void linear_system_destroy(linear_system *s);

// Where b was made from the seed's random vector, x's distance from that, over its norm.
double error_in_solution(const linear_system *s, int seed);

// Leaves x at its true scale.
bool write_solution(linear_system *s, const char *path, failure *why);
