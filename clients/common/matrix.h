// A host matrix in CSR form: zero-based, with sorted and distinct columns in each row.
#pragma once

#include "common/failure.h"
#include "common/scalar.h"

#include <stdint.h>

typedef struct {
    int rows;
    int cols;
    int *row_ptr;
    int *col_ind;
    number *values; // NULL for a pattern
    bool is_complex;
} sparse_matrix;

static inline int matrix_entries(const sparse_matrix *a)
{
    return a->row_ptr[a->rows];
}

static inline int matrix_row_length(const sparse_matrix *a, int row)
{
    return a->row_ptr[row + 1] - a->row_ptr[row];
}

// Zeroed arrays. Refuses sizes that 32-bit indices or the memory cannot hold.
bool matrix_create(int64_t rows, int64_t cols, int64_t entries, bool with_values, sparse_matrix *a,
                   failure *why);

// Takes a zeroed matrix too, and leaves one.
void matrix_destroy(sparse_matrix *a);

// Gives a pattern values of zero.
bool matrix_add_values(sparse_matrix *a, failure *why);

void sort_columns(int *columns, int count);
void matrix_sort_pattern(sparse_matrix *a); // each row's

// Turns row lengths, kept in row_ptr[1..rows], into row pointers.
void matrix_sum_row_lengths(sparse_matrix *a);

// The first position in [begin, end) whose column is at least `col`, or else `end`.
int matrix_lower_bound(const sparse_matrix *a, int begin, int end, int col);

// The entry's position, or -1.
int matrix_find(const sparse_matrix *a, int row, int col);

bool matrix_is_hermitian(const sparse_matrix *a);
bool matrix_has_positive_diagonal(const sparse_matrix *a);

// Gives a square matrix the diagonal entries that it lacks, as zeros.
bool matrix_complete_diagonal(sparse_matrix *a, int *added_diagonals, failure *why);

// Likewise, after dropping its values.
bool matrix_complete_pattern(sparse_matrix *a, int *added_diagonals, failure *why);
