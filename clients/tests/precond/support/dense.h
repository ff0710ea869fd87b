// Square matrices in full, which know which of their entries are stored. Freed with the scope.
#pragma once

#include "support/number.h"
#include "support/pattern.h"

typedef struct {
    int type;
    int n;   // scalar rows
    int dim; // of the blocks, which are stored whole or not at all
    number *values;
    bool *stored;
} dense;

#define AT(a, i, j) (a)->values[((size_t)(i) * (a)->n) + (j)]
#define STORED(a, i, j) (a)->stored[((size_t)(i) * (a)->n) + (j)]

enum { GENERAL, HERMITIAN, SYMMETRIC };

dense dense_zero(int type, int n, int dim);

// Rounds the value to the type, and stores its block.
void dense_set(dense *a, int i, int j, number value);

// Random, with a dominant diagonal wherever `blocks` has one. A Hermitian matrix is positive
// definite. Unless it is general, the pattern is mirrored.
dense dense_random(int type, int dim, int symmetry, const pattern *blocks);

// A five-point stencil on a square. Each coupling is minus its figure, and the diagonal is their
// sum.
typedef struct {
    double west;
    double east;
    double south;
    double north;
} stencil;
dense dense_mesh(int type, int side, stencil couplings);

dense dense_scaled(const dense *a, number factor);

// Its entry (i, j) is a's (rows[i], columns[j]). NULL is no permutation.
dense dense_permuted(const dense *a, const int *rows, const int *columns);

// Without the diagonal, that is 1.
dense dense_triangle(const dense *a, bool upper, bool with_diagonal);

int64_t dense_entries(const dense *a);

int *identity_permutation(int count);
int *random_permutation(int count);
number *random_vector(int type, size_t count);
