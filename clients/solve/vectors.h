// Host vectors of doubles, or of pairs of them. Sums do not depend on the number of threads.
#pragma once

#include "common/matrix.h"

typedef struct {
    int length;
    bool is_complex;
} vector_space;

static inline vector_space space_of(const sparse_matrix *a)
{
    return (vector_space){a->rows, a->is_complex};
}

static inline scalar_type space_type(vector_space s)
{
    return s.is_complex ? TYPE_Z : TYPE_D;
}

static inline size_t space_doubles(vector_space s)
{
    return (size_t)s.length << s.is_complex;
}

double norm(vector_space s, const double *x);

// The norm of v, with each element divided by the largest magnitude in its row of A.
double row_scaled_norm(const sparse_matrix *a, const double *v);

// y = A x, and r = b - A x.
void multiply_on_host(const sparse_matrix *a, const double *x, double *y);
void residual_on_host(const sparse_matrix *a, const double *b, const double *x, double *r);
