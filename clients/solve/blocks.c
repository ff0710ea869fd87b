#include "solve/blocks.h"

#include <stdlib.h>
#include <string.h>

bool pad_to_blocks(sparse_matrix *a, int block, double diagonal, failure *why)
{
    const int added = (block - a->rows % block) % block;
    if (added == 0) {
        return true;
    }
    const int entries = matrix_entries(a);
    const int64_t rows = (int64_t)a->rows + added;
    sparse_matrix padded;
    if (!matrix_create(rows, rows, (int64_t)entries + added, true, &padded, why)) {
        return false;
    }
    memcpy(padded.row_ptr, a->row_ptr, ((size_t)a->rows + 1) * sizeof(int));
    memcpy(padded.col_ind, a->col_ind, (size_t)entries * sizeof(int));
    memcpy(padded.values, a->values, (size_t)entries * sizeof(number));
    for (int k = 0; k < added; k++) {
        padded.row_ptr[a->rows + k + 1] = entries + k + 1;
        padded.col_ind[entries + k] = a->rows + k;
        padded.values[entries + k] = diagonal;
    }
    padded.is_complex = a->is_complex;
    matrix_destroy(a);
    *a = padded;
    return true;
}

// Sorts the columns and drops repeats. Returns how many remain.
static int keep_distinct(int *columns, int count)
{
    sort_columns(columns, count);
    int kept = 0;
    for (int k = 0; k < count; k++) {
        if (kept == 0 || columns[kept - 1] != columns[k]) {
            columns[kept++] = columns[k];
        }
    }
    return kept;
}

static void find_blocks(const sparse_matrix *a, int block, sparse_matrix *pattern)
{
    for (int row = 0; row < pattern->rows; row++) {
        const int top = row * block;
        int *columns = pattern->col_ind + pattern->row_ptr[row];
        int count = 0;
        for (int at = a->row_ptr[top]; at < a->row_ptr[top + block]; at++) {
            columns[count++] = a->col_ind[at] / block;
        }
        pattern->row_ptr[row + 1] = pattern->row_ptr[row] + keep_distinct(columns, count);
    }
}

static size_t place_of(const sparse_matrix *pattern, int block, int row, int col)
{
    const size_t at = (size_t)matrix_find(pattern, row / block, col / block);
    return (at * (size_t)block + (size_t)(row % block)) * (size_t)block + (size_t)(col % block);
}

bool group_into_blocks(const sparse_matrix *a, int block, scalar_type type, block_matrix *grouped,
                       failure *why)
{
    *grouped = (block_matrix){0};
    sparse_matrix *pattern = &grouped->pattern;
    const int rows = a->rows / block;
    if (!matrix_create(rows, rows, matrix_entries(a), false, pattern, why)) {
        return false;
    }
    find_blocks(a, block, pattern);
    const size_t count = (size_t)matrix_entries(pattern) * (size_t)block * (size_t)block;
    grouped->values = allocate(count, type_size(type), why);
    if (!grouped->values) {
        return FAIL(why, "blocks of %d: %s", block, why->text);
    }
#pragma omp parallel for
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            store_scalar(type, grouped->values, place_of(pattern, block, row, a->col_ind[at]),
                         a->values[at]);
        }
    }
    return true;
}

void block_matrix_destroy(block_matrix *grouped)
{
    matrix_destroy(&grouped->pattern);
    free(grouped->values);
}
