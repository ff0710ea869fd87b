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

// x^H y
number dot(vector_space s, const double *x, const double *y);
double norm(vector_space s, const double *x);

// z = x + alpha y, where z may be x or y.
void add_scaled(vector_space s, double *z, const double *x, number alpha, const double *y);

// y = A x, on the host.
void multiply_on_host(const sparse_matrix *a, const double *x, double *y);
