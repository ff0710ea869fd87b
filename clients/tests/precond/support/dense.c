#include "precond/support/dense.h"

dense dense_zero(int type, int n, int dim)
{
    return (dense){type, n, dim, host_alloc((size_t)n * n, sizeof(number)),
                   host_alloc((size_t)n * n, sizeof(bool))};
}

void dense_set(dense *a, int i, int j, number value)
{
    AT(a, i, j) = round_to(a->type, value);
    if (STORED(a, i, j)) {
        return;
    }
    for (int k = 0; k < a->dim * a->dim; ++k) {
        STORED(a, i - (i % a->dim) + (k / a->dim), j - (j % a->dim) + (k % a->dim)) = true;
    }
}

static void make_dominant(dense *a, int symmetry, int i)
{
    double sum = 0.5;
    for (int j = 0; j < a->n; ++j) {
        sum += j != i && STORED(a, i, j) ? magnitude(AT(a, i, j)) : 0;
    }
    const number phase = symmetry == HERMITIAN ? 1 : random_number(a->type, 1);
    dense_set(a, i, i, sum * random_between(1.1, 1.5) * phase / cabsl(phase));
}

dense dense_random(int type, int dim, int symmetry, const pattern *blocks)
{
    const pattern scalars = pattern_expanded(blocks, dim);
    dense a = dense_zero(type, scalars.rows, dim);
    for (int i = 0; i < a.n; ++i) {
        for (int k = scalars.row_ptr[i]; k < scalars.row_ptr[i + 1]; ++k) {
            const number value = random_number(type, 1);
            dense_set(&a, i, scalars.columns[k], value);
            if (symmetry != GENERAL) {
                dense_set(&a, scalars.columns[k], i, symmetry == HERMITIAN ? conjl(value) : value);
            }
        }
    }
    for (int i = 0; i < a.n; ++i) {
        if (STORED(&a, i, i)) {
            make_dominant(&a, symmetry, i);
        }
    }
    return a;
}

dense dense_mesh(int type, int side, stencil couplings)
{
    dense a = dense_zero(type, side * side, 1);
    for (int i = 0; i < a.n; ++i) {
        dense_set(&a, i, i, couplings.west + couplings.east + couplings.south + couplings.north);
        if (i % side > 0) {
            dense_set(&a, i, i - 1, -couplings.west);
            dense_set(&a, i - 1, i, -couplings.east);
        }
        if (i >= side) {
            dense_set(&a, i, i - side, -couplings.south);
            dense_set(&a, i - side, i, -couplings.north);
        }
    }
    return a;
}

dense dense_scaled(const dense *a, number factor)
{
    dense scaled = dense_permuted(a, NULL, NULL);
    for (size_t k = 0; k < (size_t)a->n * a->n; ++k) {
        if (a->stored[k]) {
            scaled.values[k] = round_to(a->type, product_of(a->values[k], factor));
        }
    }
    return scaled;
}

dense dense_permuted(const dense *a, const int *rows, const int *columns)
{
    dense permuted = dense_zero(a->type, a->n, a->dim);
    for (int i = 0; i < a->n; ++i) {
        for (int j = 0; j < a->n; ++j) {
            const int row = rows != NULL ? rows[i] : i;
            const int column = columns != NULL ? columns[j] : j;
            if (STORED(a, row, column)) {
                dense_set(&permuted, i, j, AT(a, row, column));
            }
        }
    }
    return permuted;
}

dense dense_triangle(const dense *a, bool upper, bool with_diagonal)
{
    dense triangle = dense_zero(a->type, a->n, 1);
    for (int i = 0; i < a->n; ++i) {
        for (int j = upper ? i : 0; j < (upper ? a->n : i + 1); ++j) {
            if (STORED(a, i, j)) {
                STORED(&triangle, i, j) = true;
                AT(&triangle, i, j) = AT(a, i, j);
            }
        }
        if (!with_diagonal) {
            dense_set(&triangle, i, i, 1);
        }
    }
    return triangle;
}

int64_t dense_entries(const dense *a)
{
    int64_t entries = 0;
    for (size_t k = 0; k < (size_t)a->n * a->n; ++k) {
        entries += a->stored[k];
    }
    return entries;
}

int *identity_permutation(int count)
{
    int *order = host_alloc(count, sizeof *order);
    for (int k = 0; k < count; ++k) {
        order[k] = k;
    }
    return order;
}

int *random_permutation(int count)
{
    int *order = host_alloc(count, sizeof *order);
    for (int k = 0; k < count; ++k) {
        const int other = random_below(k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    return order;
}

number *random_vector(int type, size_t count)
{
    number *vector = host_alloc(count, sizeof *vector);
    for (size_t k = 0; k < count; ++k) {
        vector[k] = random_number(type, 1);
    }
    return vector;
}
