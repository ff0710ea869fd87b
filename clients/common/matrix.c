#include "common/matrix.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool matrix_create(int64_t rows, int64_t cols, int64_t entries, bool with_values, sparse_matrix *a,
                   failure *why)
{
    *a = (sparse_matrix){0};
    if (rows >= INT_MAX || cols >= INT_MAX || entries >= INT_MAX) {
        return FAIL(why, "too large for 32-bit indices (%lld rows, %lld entries)", (long long)rows,
                    (long long)entries);
    }
    a->rows = (int)rows;
    a->cols = (int)cols;
    a->row_ptr = allocate((size_t)rows + 1, sizeof(int), why);
    a->col_ind = allocate((size_t)entries, sizeof(int), why);
    a->values = with_values ? allocate((size_t)entries, sizeof(number), why) : NULL;
    if (!a->row_ptr || !a->col_ind || (with_values && !a->values)) {
        matrix_destroy(a);
        return false;
    }
    return true;
}

void matrix_destroy(sparse_matrix *a)
{
    free(a->row_ptr);
    free(a->col_ind);
    free(a->values);
    *a = (sparse_matrix){0};
}

bool matrix_add_values(sparse_matrix *a, failure *why)
{
    a->values = allocate((size_t)matrix_entries(a), sizeof(number), why);
    return a->values != NULL;
}

static int compare_columns(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

void sort_columns(int *columns, int count)
{
    qsort(columns, (size_t)count, sizeof(int), compare_columns);
}

void matrix_sort_pattern(sparse_matrix *a)
{
#pragma omp parallel for schedule(dynamic, 1024)
    for (int row = 0; row < a->rows; row++) {
        sort_columns(a->col_ind + a->row_ptr[row], matrix_row_length(a, row));
    }
}

void matrix_sum_row_lengths(sparse_matrix *a)
{
    for (int row = 0; row < a->rows; row++) {
        a->row_ptr[row + 1] += a->row_ptr[row];
    }
}

int matrix_lower_bound(const sparse_matrix *a, int begin, int end, int col)
{
    while (begin < end) {
        const int middle = begin + (end - begin) / 2;
        if (a->col_ind[middle] < col) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return begin;
}

int matrix_find(const sparse_matrix *a, int row, int col)
{
    const int end = a->row_ptr[row + 1];
    const int at = matrix_lower_bound(a, a->row_ptr[row], end, col);
    return at < end && a->col_ind[at] == col ? at : -1;
}

bool matrix_is_hermitian(const sparse_matrix *a)
{
    bool hermitian = true;
#pragma omp parallel for reduction(&& : hermitian)
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            const int mirror = matrix_find(a, a->col_ind[at], row);
            const number image = mirror < 0 ? 0 : conj(a->values[mirror]);
            // Assembly in floating point leaves the two halves a few roundings apart.
            hermitian = hermitian && magnitude(a->values[at] - image) <= 1e-14 * magnitude(image);
        }
    }
    return hermitian;
}

bool matrix_has_positive_diagonal(const sparse_matrix *a)
{
    for (int row = 0; row < a->rows; row++) {
        const int at = matrix_find(a, row, row);
        if (at < 0 || creal(a->values[at]) <= 0) {
            return false;
        }
    }
    return true;
}

// Returns the position after the copies.
static int copy_entries(const sparse_matrix *a, int begin, int end, sparse_matrix *to, int next)
{
    const size_t count = (size_t)(end - begin);
    memcpy(to->col_ind + next, a->col_ind + begin, count * sizeof(int));
    if (a->values && to->values) {
        memcpy(to->values + next, a->values + begin, count * sizeof(number));
    }
    return next + (int)count;
}

static void copy_with_diagonal(const sparse_matrix *a, sparse_matrix *full)
{
    for (int row = 0; row < a->rows; row++) {
        const int end = a->row_ptr[row + 1];
        const int middle = matrix_lower_bound(a, a->row_ptr[row], end, row);
        int next = copy_entries(a, a->row_ptr[row], middle, full, full->row_ptr[row]);
        if (middle == end || a->col_ind[middle] != row) {
            full->col_ind[next++] = row;
        }
        full->row_ptr[row + 1] = copy_entries(a, middle, end, full, next);
    }
    full->is_complex = a->is_complex;
}

bool matrix_complete_diagonal(sparse_matrix *a, int *added_diagonals, failure *why)
{
    int missing = 0;
#pragma omp parallel for reduction(+ : missing)
    for (int row = 0; row < a->rows; row++) {
        missing += matrix_find(a, row, row) < 0;
    }
    *added_diagonals = missing;
    if (missing == 0) {
        return true;
    }
    sparse_matrix full;
    if (!matrix_create(a->rows, a->cols, (int64_t)matrix_entries(a) + missing, a->values != NULL,
                       &full, why)) {
        return false;
    }
    copy_with_diagonal(a, &full);
    matrix_destroy(a);
    *a = full;
    return true;
}

bool matrix_complete_pattern(sparse_matrix *a, int *added_diagonals, failure *why)
{
    free(a->values);
    a->values = NULL;
    return matrix_complete_diagonal(a, added_diagonals, why);
}
