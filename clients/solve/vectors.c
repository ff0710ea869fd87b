#include "solve/vectors.h"

enum { SHARES = 64, WORTH_THREADS = 50000 };

number dot_of_range(bool is_complex, const double *x, const double *y, size_t begin, size_t end)
{
    double re = 0;
    double im = 0;
    if (!is_complex) {
        for (size_t k = begin; k < end; k++) {
            re += x[k] * y[k];
        }
        return re;
    }
    for (size_t k = 2 * begin; k < 2 * end; k += 2) {
        re += x[k] * y[k] + x[k + 1] * y[k + 1];
        im += x[k] * y[k + 1] - x[k + 1] * y[k];
    }
    return make_number(re, im);
}

double norm(vector_space s, const double *x)
{
    double shares[SHARES];
    const size_t size = space_doubles(s);
#pragma omp parallel for if (s.length > WORTH_THREADS)
    for (size_t k = 0; k < SHARES; k++) {
        shares[k] = creal(dot_of_range(false, x, x, size * k / SHARES, size * (k + 1) / SHARES));
    }
    double sum = 0;
    for (int k = 0; k < SHARES; k++) {
        sum += shares[k];
    }
    return sqrt(sum);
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
