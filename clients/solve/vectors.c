#include "solve/vectors.h"

enum { SHARES = 64, WORTH_THREADS = 50000 };

double norm(vector_space s, const double *x)
{
    double shares[SHARES];
    const size_t size = space_doubles(s);
#pragma omp parallel for if (s.length > WORTH_THREADS)
    for (size_t k = 0; k < SHARES; k++) {
        double share = 0;
        for (size_t at = size * k / SHARES; at < size * (k + 1) / SHARES; at++) {
            share += x[at] * x[at];
        }
        shares[k] = share;
    }
    double sum = 0;
    for (int k = 0; k < SHARES; k++) {
        sum += shares[k];
    }
    return sqrt(sum);
}

// Summed with hypot, since the squares may be out of range.
double row_scaled_norm(const sparse_matrix *a, const double *v)
{
    const scalar_type type = space_type(space_of(a));
    double shares[SHARES];
#pragma omp parallel for if (a->rows > WORTH_THREADS)
    for (int64_t k = 0; k < SHARES; k++) {
        double share = 0;
        for (int64_t row = a->rows * k / SHARES; row < a->rows * (k + 1) / SHARES; row++) {
            double largest = 0;
            for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
                largest = fmax(largest, magnitude(a->values[at]));
            }
            share =
                hypot(share, largest > 0 ? cabs(load_scalar(type, v, (size_t)row)) / largest : 0);
        }
        shares[k] = share;
    }
    double sum = 0;
    for (int k = 0; k < SHARES; k++) {
        sum = hypot(sum, shares[k]);
    }
    return sum;
}

void multiply_on_host(const sparse_matrix *a, const double *x, double *y)
{
    const scalar_type type = space_type(space_of(a));
#pragma omp parallel for if (a->rows > WORTH_THREADS)
    for (int row = 0; row < a->rows; row++) {
        number sum = 0;
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            sum += a->values[at] * load_scalar(type, x, (size_t)a->col_ind[at]);
        }
        store_scalar(type, y, (size_t)row, sum);
    }
}

void residual_on_host(const sparse_matrix *a, const double *b, const double *x, double *r)
{
    const size_t size = space_doubles(space_of(a));
    multiply_on_host(a, x, r);
#pragma omp parallel for if (a->rows > WORTH_THREADS)
    for (size_t k = 0; k < size; k++) {
        r[k] = b[k] - r[k];
    }
}
