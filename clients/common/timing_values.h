// Values that make every routine defined on a pattern with a full diagonal, with each entry taken
// as a dense block. The matrix is strictly diagonally dominant, and Hermitian wherever the pattern
// is symmetric; the Hermitian matrix that its lower triangle stands for is positive definite.
//
// A value is a function of its place, so that no host copy is needed to check a result.
#pragma once

#include "common/matrix.h"
#include "common/random.h"

typedef struct {
    const sparse_matrix *pattern;
    const int *degrees;
    int block;
    bool is_complex;
    const number *given; // if not NULL, scalar values on the pattern that count instead
} timing_values;

// For each row, the most entries that it has in the pattern or in its mirrored lower triangle.
// The caller frees them.
int *count_degrees(const sparse_matrix *pattern, failure *why);

// `row` and `col` count scalars.
static inline number timing_value(const timing_values *values, int row, int col)
{
    if (values->given) {
        return values->given[matrix_find(values->pattern, row, col)];
    }
    if (row == col) {
        const int block_row = row / values->block;
        return (double)values->degrees[block_row] * values->block;
    }
    const uint64_t high = (uint64_t)(row > col ? row : col);
    const uint64_t low = (uint64_t)(row > col ? col : row);
    const number lower = random_number(high << 32U | low, values->is_complex);
    return row > col ? lower : conj(lower);
}

// Writes the blocks at positions [begin, end) of the pattern to the start of `out`.
void expand_blocks(const timing_values *values, int begin, int end, scalar_type type,
                   bool column_major, void *out);

// Completes a pattern's diagonal and gives it real values.
bool supply_values(sparse_matrix *a, int *added_diagonals, failure *why);

// Likewise with harder ones: the graph's Laplacian, shifted just enough to be regular.
bool supply_laplacian(sparse_matrix *a, int *added_diagonals, failure *why);

// The same for the graph of the values that are not zero. The diagonal must be there.
void make_laplacian(sparse_matrix *a);
