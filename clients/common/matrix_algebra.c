#include "common/matrix_algebra.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool matrix_transpose(const sparse_matrix *a, const int *order, sparse_matrix *transposed,
                      failure *why)
{
    if (!matrix_create(a->cols, a->rows, matrix_entries(a), a->values != NULL, transposed, why)) {
        return false;
    }
    transposed->is_complex = a->is_complex;
    int *starts = transposed->row_ptr; // each begins at its row's end, and the row fills backwards
    for (int at = 0; at < matrix_entries(a); at++) {
        starts[a->col_ind[at]]++;
    }
    matrix_sum_row_lengths(transposed);
    for (int k = a->rows - 1; k >= 0; k--) {
        const int row = order ? order[k] : k;
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            const int to = --starts[a->col_ind[at]];
            transposed->col_ind[to] = k;
            if (a->values) {
                transposed->values[to] = a->values[at];
            }
        }
    }
    return true;
}

bool matrix_renumber(sparse_matrix *a, const int *order, failure *why)
{
    sparse_matrix transposed;
    if (!matrix_transpose(a, order, &transposed, why)) {
        return false;
    }
    matrix_destroy(a);
    const bool done = matrix_transpose(&transposed, order, a, why);
    matrix_destroy(&transposed);
    return done;
}

// Returns the row's length, and writes its columns unless `columns` is NULL. `last_rows` holds for
// each column the last row, from 1, that had it.
static int product_row(const sparse_matrix *a, const sparse_matrix *b, int row, int *last_rows,
                       int *columns)
{
    int length = 0;
    for (int in_a = a->row_ptr[row]; in_a < a->row_ptr[row + 1]; in_a++) {
        const int middle = a->col_ind[in_a];
        for (int in_b = b->row_ptr[middle]; in_b < b->row_ptr[middle + 1]; in_b++) {
            const int col = b->col_ind[in_b];
            if (last_rows[col] != row + 1) {
                last_rows[col] = row + 1;
                if (columns) {
                    columns[length] = col;
                }
                length++;
            }
        }
    }
    return length;
}

bool multiply_patterns(const sparse_matrix *a, const sparse_matrix *b, sparse_matrix *product,
                       failure *why)
{
    *product = (sparse_matrix){0};
    int *last_rows = allocate((size_t)b->cols, sizeof(int), why);
    int64_t entries = 0;
    for (int row = 0; last_rows && row < a->rows && entries < INT_MAX; row++) {
        entries += product_row(a, b, row, last_rows, NULL);
    }
    const bool done = last_rows && matrix_create(a->rows, b->cols, entries, false, product, why);
    if (done) {
        memset(last_rows, 0, (size_t)b->cols * sizeof(int));
        for (int row = 0; row < a->rows; row++) {
            const int begin = product->row_ptr[row];
            product->row_ptr[row + 1] =
                begin + product_row(a, b, row, last_rows, product->col_ind + begin);
        }
        matrix_sort_pattern(product);
    }
    free(last_rows);
    return done;
}
