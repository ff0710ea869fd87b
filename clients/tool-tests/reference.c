#include "tool-tests/reference.h"

#include <stdlib.h>
#include <string.h>

static void eliminate_lu(const reference *r, int i)
{
    const sparse_matrix *a = r->a;
    number *f = r->factors;
    for (int ik = a->row_ptr[i]; ik < r->diagonals[i]; ik++) {
        const int k = a->col_ind[ik];
        f[ik] /= f[r->diagonals[k]];
        for (int kj = r->diagonals[k] + 1; kj < a->row_ptr[k + 1]; kj++) {
            const int ij = matrix_find(a, i, a->col_ind[kj]);
            if (ij >= 0) {
                f[ij] -= f[ik] * f[kj];
            }
        }
    }
}

// As in the library, a negative pivot gives the root of its modulus.
static void eliminate_cholesky(const reference *r, int i)
{
    const sparse_matrix *a = r->a;
    number *f = r->factors;
    for (int ij = a->row_ptr[i]; ij <= r->diagonals[i]; ij++) {
        const int j = a->col_ind[ij];
        for (int jk = a->row_ptr[j]; jk < r->diagonals[j]; jk++) {
            const int ik = matrix_find(a, i, a->col_ind[jk]);
            f[ij] -= ik < 0 ? 0 : f[ik] * conj(f[jk]);
        }
        f[ij] = j < i ? f[ij] / creal(f[r->diagonals[j]]) : sqrt(fabs(creal(f[ij])));
    }
}

bool reference_factorize(reference *r, failure *why)
{
    const size_t entries = (size_t)matrix_entries(r->a);
    r->factors = allocate(entries, sizeof(number), why);
    r->work = allocate((size_t)r->a->rows, sizeof(number), why);
    r->diagonals = allocate((size_t)r->a->rows, sizeof(int), why);
    r->vectors = allocate(2 * (size_t)r->a->rows, sizeof(number), why);
    if (!r->factors || !r->work || !r->vectors || !r->diagonals) {
        return false;
    }
    memcpy(r->factors, r->a->values, entries * sizeof(number));
    for (int i = 0; i < r->a->rows; i++) {
        r->diagonals[i] = matrix_find(r->a, i, i);
        if (r->diagonals[i] >= 0) {
            (r->cholesky ? eliminate_cholesky : eliminate_lu)(r, i);
        }
        if (r->diagonals[i] < 0 || r->factors[r->diagonals[i]] == 0) {
            return FAIL(why, "zero pivot in row %d", i + 1);
        }
    }
    return true;
}

void reference_destroy(reference *r)
{
    free(r->factors);
    free(r->work);
    free(r->vectors);
    free(r->diagonals);
}

static number row_times_work(const reference *r, int begin, int end)
{
    number sum = 0;
    for (int at = begin; at < end; at++) {
        sum += r->factors[at] * r->work[r->a->col_ind[at]];
    }
    return sum;
}

static void substitute(const reference *r, const double *x, double *y)
{
    const sparse_matrix *a = r->a;
    const scalar_type type = space_type(space_of(a));
    number *w = r->work;
    for (int i = 0; i < a->rows; i++) {
        w[i] = load_scalar(type, x, (size_t)i) - row_times_work(r, a->row_ptr[i], r->diagonals[i]);
        w[i] /= r->cholesky ? creal(r->factors[r->diagonals[i]]) : 1;
    }
    for (int i = a->rows - 1; i >= 0; i--) {
        const int diagonal = r->diagonals[i];
        if (r->cholesky) { // row i of L is column i of its adjoint
            w[i] /= creal(r->factors[diagonal]);
            for (int at = a->row_ptr[i]; at < diagonal; at++) {
                w[a->col_ind[at]] -= conj(r->factors[at]) * w[i];
            }
        } else {
            w[i] =
                (w[i] - row_times_work(r, diagonal + 1, a->row_ptr[i + 1])) / r->factors[diagonal];
        }
        store_scalar(type, y, (size_t)i, w[i]);
    }
}

static void multiply(const reference *r, const double *x, double *y)
{
    multiply_on_host(r->a, x, y);
}

static bool on_host(const reference *r, void (*map)(const reference *, const double *, double *),
                    const double *x, double *y, failure *why)
{
    const size_t size = space_doubles(space_of(r->a));
    if (!device_download(r->vectors, x, size * sizeof(double), why)) {
        return false;
    }
    map(r, r->vectors, r->vectors + size);
    return device_upload(y, r->vectors + size, size * sizeof(double), why);
}

bool reference_multiply(void *context, double *x, double *y, failure *why)
{
    return on_host(context, multiply, x, y, why);
}

bool reference_precondition(void *context, double *x, double *y, failure *why)
{
    return on_host(context, substitute, x, y, why);
}
