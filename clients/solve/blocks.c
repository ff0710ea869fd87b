#include "solve/blocks.h"

#include <stdlib.h>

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
        const bool padded = a->rows - top < block;
        int *columns = pattern->col_ind + pattern->row_ptr[row];
        int count = 0;
        for (int at = a->row_ptr[top]; at < a->row_ptr[padded ? a->rows : top + block]; at++) {
            columns[count++] = a->col_ind[at] / block;
        }
        if (padded) {
            columns[count++] = row;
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
    const int rows = (a->rows - 1) / block + 1;
    if ((int64_t)rows * block >= INT32_MAX) {
        return FAIL(why, "too many rows for 32-bit indices");
    }
    if (!matrix_create(rows, rows, (int64_t)matrix_entries(a) + 1, false, pattern, why)) {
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
    for (int row = a->rows; row < rows * block; row++) {
        store_scalar(type, grouped->values, place_of(pattern, block, row, row), 1);
    }
    return true;
}

void block_matrix_destroy(block_matrix *grouped)
{
    matrix_destroy(&grouped->pattern);
    free(grouped->values);
}

bool ungroup_blocks(const block_matrix *grouped, int block, scalar_type type, int rows,
                    sparse_matrix *a, failure *why)
{
    const sparse_matrix *pattern = &grouped->pattern;
    if (!matrix_create(rows, rows, (int64_t)matrix_entries(pattern) * block * block, true, a,
                       why)) {
        return false;
    }
    a->is_complex = type_is_complex(type);
    int next = 0;
    for (int row = 0; row < rows; row++) {
        for (int at = pattern->row_ptr[row / block]; at < pattern->row_ptr[row / block + 1]; at++) {
            const size_t first =
                ((size_t)at * (size_t)block + (size_t)(row % block)) * (size_t)block;
            const int left = pattern->col_ind[at] * block;
            for (int k = 0; k < block && left + k < rows; k++, next++) {
                a->col_ind[next] = left + k;
                a->values[next] = load_scalar(type, grouped->values, first + (size_t)k);
            }
        }
        a->row_ptr[row + 1] = next;
    }
    return true;
}
