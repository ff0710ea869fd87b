#include "precond/support/textbook.h"

#include <limits.h>

enum { NEVER = INT_MAX / 2 - 1 };

static void add_fill(dense *a, int most)
{
    const int blocks = a->n / a->dim;
    int *levels = host_alloc((size_t)blocks * blocks, sizeof *levels);
    for (int i = 0; i < blocks; ++i) {
        int *row = levels + ((size_t)i * blocks);
        for (int j = 0; j < blocks; ++j) {
            row[j] = i == j || STORED(a, i * a->dim, j * a->dim) ? 0 : NEVER;
        }
        for (int k = 0; k < i; ++k) {
            for (int j = k + 1; row[k] < most && row[k] < NEVER && j < blocks; ++j) {
                const int level = row[k] + levels[((size_t)k * blocks) + j] + 1;
                row[j] = level < row[j] && level <= most ? level : row[j];
            }
        }
        for (int j = 0; j < blocks; ++j) {
            if (row[j] < NEVER) {
                dense_set(a, i * a->dim, j * a->dim, AT(a, i * a->dim, j * a->dim));
            }
        }
    }
}

static number remedied(number pivot, recipe how)
{
    const long double size = cabsl(pivot);
    if (size < how.floor) {
        return size > 0 ? pivot / size * how.floor : how.floor;
    }
    return how.mirrors_pivots ? size : pivot;
}

static void eliminate_row(dense *a, int i)
{
    for (int k = 0; k < i; ++k) {
        if (!STORED(a, i, k)) {
            continue;
        }
        AT(a, i, k) /= AT(a, k, k);
        for (int j = k + 1; j < a->n; ++j) {
            if (STORED(a, k, j) && STORED(a, i, j)) {
                AT(a, i, j) -= AT(a, i, k) * AT(a, k, j);
            }
        }
    }
}

factor_pair textbook_factors(const dense *a, const int *rows, const int *columns, recipe how)
{
    dense work = dense_permuted(a, rows, columns);
    add_fill(&work, how.fill);
    for (int i = 0; i < work.n; ++i) {
        AT(&work, i, i) *= 1 + how.shift;
        eliminate_row(&work, i);
        AT(&work, i, i) = remedied(AT(&work, i, i), how);
    }
    return (factor_pair){dense_triangle(&work, false, false), dense_triangle(&work, true, true),
                         rows, columns};
}

void share_pivots(factor_pair *factors)
{
    for (int k = 0; k < factors->lower.n; ++k) {
        const long double root = sqrtl(creall(AT(&factors->upper, k, k)));
        for (int other = k; other < factors->lower.n; ++other) {
            if (STORED(&factors->lower, other, k)) {
                AT(&factors->lower, other, k) *= root;
                AT(&factors->upper, k, other) /= root;
            }
        }
    }
}

static void substitute(const dense *triangle, bool upper, baton_operation operation, number *x)
{
    const bool transposed = operation != BATON_AS_IS;
    const int n = triangle->n;
    for (int step = 0; step < n; ++step) {
        const int i = upper != transposed ? n - 1 - step : step;
        for (int earlier = 0; earlier <= step; ++earlier) {
            const int j = upper != transposed ? n - 1 - earlier : earlier;
            const size_t place = transposed ? ((size_t)j * n) + i : ((size_t)i * n) + j;
            if (triangle->stored[place]) {
                const number stored = triangle->values[place];
                const number value =
                    operation == BATON_CONJUGATE_TRANSPOSE ? conjl(stored) : stored;
                x[i] = j != i ? x[i] - (value * x[j]) : x[i] / value;
            }
        }
    }
}

number *textbook_solve(const factor_pair *factors, baton_part part, baton_operation operation,
                       const number *r)
{
    const int n = factors->lower.n;
    const bool transposed = operation != BATON_AS_IS;
    const int *rows = part == BATON_UPPER_PART ? factors->columns : factors->rows;
    number *x = host_alloc(n, sizeof *x);
    number *z = host_alloc(n, sizeof *z);
    for (int i = 0; i < n; ++i) {
        x[i] = r[transposed ? factors->columns[i] : rows[i]];
    }
    for (int turn = 0; turn < 2; ++turn) {
        const bool upper = (turn == 1) != transposed;
        if (part != (upper ? BATON_LOWER_PART : BATON_UPPER_PART)) {
            substitute(upper ? &factors->upper : &factors->lower, upper, operation, x);
        }
    }
    for (int i = 0; i < n; ++i) {
        z[transposed ? rows[i] : factors->columns[i]] = x[i];
    }
    return z;
}
