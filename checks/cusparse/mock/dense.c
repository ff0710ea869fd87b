#include "dense.h"

#include <math.h>
#include <stdlib.h>

dense create_dense(int size)
{
    const size_t count = (size_t)size * size + 1;
    return (dense){size, calloc(count, sizeof(number)), calloc(count, sizeof(int64_t))};
}

void destroy_dense(dense *a)
{
    free(a->values);
    free(a->positions);
    *a = (dense){0};
}

void load_values(const dense *a, const void *values, cudaDataType type)
{
    for (int i = 0; i < a->size * a->size; i++) {
        if (a->positions[i] > 0) {
            a->values[i] = element(values, type, a->positions[i] - 1);
        }
    }
}

void store_values(const dense *a, void *values, cudaDataType type)
{
    for (int i = 0; i < a->size * a->size; i++) {
        if (a->positions[i] > 0) {
            set_element(values, type, a->positions[i] - 1, a->values[i]);
        }
    }
}

static void substitute(const dense *a, triangle part, number *x)
{
    const bool transposed = part.op != CUSPARSE_OPERATION_NON_TRANSPOSE;
    const bool backward = part.upper != transposed;
    for (int step = 0; step < a->size; step++) {
        const int row = backward ? a->size - 1 - step : step;
        for (int earlier = 0; earlier <= step; earlier++) {
            const int column = backward ? a->size - 1 - earlier : earlier;
            const int place = transposed ? at(a, column, row) : at(a, row, column);
            const number value = part.op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
                                     ? conj(a->values[place])
                                     : a->values[place];
            if (column != row && a->positions[place] > 0) {
                x[row] -= value * x[column];
            } else if (column == row && !part.unit) {
                x[row] /= value;
            }
        }
    }
}

void solve_dense(const dense *a, triangle part, number alpha, strided x, strided y, int columns)
{
    const int size = a->size;
    number *all = calloc((size_t)size * columns + 1, sizeof *all);
    for (int i = 0; i < size * columns; i++) {
        all[i] =
            alpha * element(x.data, x.type, i % size * x.row_stride + i / size * x.column_stride);
    }
    for (int column = 0; column < columns; column++) {
        substitute(a, part, all + column * size);
    }
    for (int i = 0; i < size * columns; i++) {
        set_element(y.data, y.type, i % size * y.row_stride + i / size * y.column_stride, all[i]);
    }
    free(all);
}

int factorize_lu(const dense *a, double tolerance, number boost)
{
    int bad = -1;
    for (int row = 0; row < a->size; row++) {
        for (int k = 0; k < row; k++) {
            if (a->positions[at(a, row, k)] == 0) {
                continue;
            }
            const number multiplier = a->values[at(a, row, k)] /= a->values[at(a, k, k)];
            for (int column = k + 1; column < a->size; column++) {
                if (a->positions[at(a, row, column)] > 0) {
                    a->values[at(a, row, column)] -= multiplier * a->values[at(a, k, column)];
                }
            }
        }
        number *pivot = &a->values[at(a, row, row)];
        *pivot = cabs(*pivot) <= tolerance ? boost : *pivot;
        bad = bad < 0 && *pivot == 0 ? row : bad;
    }
    return bad;
}

int factorize_cholesky(const dense *a)
{
    int bad = -1;
    for (int row = 0; row < a->size; row++) {
        for (int column = 0; column <= row; column++) {
            number *left = &a->values[at(a, row, column)];
            if (a->positions[at(a, row, column)] == 0 && column < row) {
                continue;
            }
            for (int k = 0; k < column; k++) {
                *left -= a->values[at(a, row, k)] * conj(a->values[at(a, column, k)]);
            }
            bad = bad < 0 && column == row && creal(*left) <= 0 ? row : bad;
            *left = column < row ? *left / a->values[at(a, column, column)] : sqrt(cabs(*left));
        }
    }
    return bad;
}
