#include "solve/vectors.h"

enum { SHARES = 64, WORTH_THREADS = 50000 };

static number dot_of_range(bool is_complex, const double *x, const double *y, size_t begin,
                           size_t end)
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

number dot(vector_space s, const double *x, const double *y)
{
    number shares[SHARES];
    const size_t length = (size_t)s.length;
#pragma omp parallel for if (s.length > WORTH_THREADS)
    for (size_t k = 0; k < SHARES; k++) {
        shares[k] =
            dot_of_range(s.is_complex, x, y, length * k / SHARES, length * (k + 1) / SHARES);
    }
    number sum = 0;
    for (int k = 0; k < SHARES; k++) {
        sum += shares[k];
    }
    return sum;
}

double norm(vector_space s, const double *x)
{
    return sqrt(creal(dot(s, x, x)));
}

void add_scaled(vector_space s, double *z, const double *x, number alpha, const double *y)
{
    const double real_alpha = creal(alpha);
#pragma omp parallel for if (s.length > WORTH_THREADS)
    for (size_t k = 0; k < (size_t)s.length; k++) {
        if (s.is_complex) {
            store_scalar(TYPE_Z, z, k,
                         load_scalar(TYPE_Z, x, k) + alpha * load_scalar(TYPE_Z, y, k));
        } else {
            z[k] = x[k] + real_alpha * y[k];
        }
    }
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
