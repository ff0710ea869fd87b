#include "common/timing_values.h"

#include <stdlib.h>

int *count_degrees(const sparse_matrix *pattern, failure *why)
{
    int *degrees = allocate((size_t)pattern->rows, sizeof(int), why);
    if (!degrees) {
        return NULL;
    }
#pragma omp parallel for
    for (int row = 0; row < pattern->rows; row++) {
        for (int at = pattern->row_ptr[row]; pattern->col_ind[at] < row; at++) {
#pragma omp atomic
            degrees[pattern->col_ind[at]]++;
        }
    }
#pragma omp parallel for
    for (int row = 0; row < pattern->rows; row++) {
        const int length = matrix_row_length(pattern, row);
        const int lower = matrix_find(pattern, row, row) - pattern->row_ptr[row];
        const int mirrored = lower + 1 + degrees[row];
        degrees[row] = length > mirrored ? length : mirrored;
    }
    return degrees;
}

static int row_of_position(const sparse_matrix *pattern, int at)
{
    int row = 0;
    for (int after = pattern->rows; after - row > 1;) {
        const int middle = row + (after - row) / 2;
        if (pattern->row_ptr[middle] <= at) {
            row = middle;
        } else {
            after = middle;
        }
    }
    return row;
}

static void expand_run(timing_values values, int begin, int end, scalar_type type,
                       bool column_major, void *out)
{
    const int block = values.block;
    size_t next = 0;
    for (int at = begin, row = row_of_position(values.pattern, begin); at < end; at++) {
        row += at == values.pattern->row_ptr[row + 1];
        const int top = row * block;
        const int left = values.pattern->col_ind[at] * block;
        for (int outer = 0; outer < block; outer++) {
            for (int inner = 0; inner < block; inner++) {
                store_scalar(type, out, next++,
                             timing_value(&values, top + (column_major ? inner : outer),
                                          left + (column_major ? outer : inner)));
            }
        }
    }
}

void expand_blocks(const timing_values *values, int begin, int end, scalar_type type,
                   bool column_major, void *out)
{
    enum { RUN = 1024 };
    const size_t block_bytes = (size_t)values->block * (size_t)values->block * type_size(type);
#pragma omp parallel for schedule(dynamic)
    for (int64_t first = begin; first < end; first += RUN) {
        expand_run(*values, (int)first, end - first > RUN ? (int)first + RUN : end, type,
                   column_major, (char *)out + (size_t)(first - begin) * block_bytes);
    }
}

bool supply_values(sparse_matrix *a, int *added_diagonals, failure *why)
{
    if (!matrix_complete_pattern(a, added_diagonals, why)) {
        return false;
    }
    int *degrees = count_degrees(a, why);
    if (degrees && matrix_add_values(a, why)) {
        const timing_values values = {a, degrees, .block = 1};
        expand_blocks(&values, 0, matrix_entries(a), TYPE_Z, false, a->values);
    }
    free(degrees);
    return a->values != NULL;
}

void make_laplacian(sparse_matrix *a)
{
    a->is_complex = false;
    for (int row = 0; row < a->rows; row++) {
        int degree = 0;
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            const bool is_edge = a->col_ind[at] != row && a->values[at] != 0;
            a->values[at] = is_edge ? -1 : 0;
            degree += is_edge;
        }
        a->values[matrix_find(a, row, row)] = degree + 0.001;
    }
}

bool supply_laplacian(sparse_matrix *a, int *added_diagonals, failure *why)
{
    if (!matrix_complete_pattern(a, added_diagonals, why) || !matrix_add_values(a, why)) {
        return false;
    }
    for (int at = 0; at < matrix_entries(a); at++) {
        a->values[at] = 1;
    }
    make_laplacian(a);
    return true;
}
