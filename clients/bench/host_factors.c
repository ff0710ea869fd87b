#include "bench/host_factors.h"

#include <stdlib.h>
#include <string.h>

static bool download_factor(baton_precond *object, const workload *w, baton_part part,
                            sparse_matrix *a, int **order, failure *why)
{
    baton_matrix factor;
    if (!precond_succeeded(
            baton_precond_get_factor(object, part, &factor, precond_stream(w->device)), why)) {
        return false;
    }
    const size_t rows = (size_t)factor.rows;
    const size_t entries = (size_t)((const int *)factor.row_starts)[rows];
    *order = allocate(rows, sizeof(int), why);
    if (!*order || !matrix_create(factor.rows, factor.rows, (int64_t)entries, true, a, why)) {
        return false;
    }
    memcpy(*order, factor.permutation, rows * sizeof(int));
    memcpy(a->row_ptr, factor.row_starts, (rows + 1) * sizeof(int));
    memcpy(a->col_ind, factor.columns, entries * sizeof(int));
    for (size_t at = 0; at < entries; at++) {
        a->values[at] = load_scalar(w->a.type, factor.values, at);
    }
    return true;
}

bool download_factors(baton_precond *object, const workload *w, host_factors *f, failure *why)
{
    *f = (host_factors){0};
    return download_factor(object, w, BATON_LOWER_PART, &f->lower, &f->row_order, why) &&
           download_factor(object, w, BATON_UPPER_PART, &f->upper, &f->column_order, why);
}

void host_factors_destroy(host_factors *f)
{
    matrix_destroy(&f->lower);
    matrix_destroy(&f->upper);
    free(f->row_order);
    free(f->column_order);
}

static int append_entries(const sparse_matrix *from, int begin, int end, sparse_matrix *to,
                          int next)
{
    memcpy(to->col_ind + next, from->col_ind + begin, (size_t)(end - begin) * sizeof(int));
    memcpy(to->values + next, from->values + begin, (size_t)(end - begin) * sizeof(number));
    return next + end - begin;
}

bool combine_factors(const host_factors *f, sparse_matrix *both, failure *why)
{
    const sparse_matrix *l = &f->lower;
    const sparse_matrix *u = &f->upper;
    if (!matrix_create(l->rows, l->rows, (int64_t)matrix_entries(l) + matrix_entries(u) - l->rows,
                       true, both, why)) {
        return false;
    }
    for (int row = 0; row < l->rows; row++) {
        const int middle =
            append_entries(l, l->row_ptr[row], l->row_ptr[row + 1] - 1, both, both->row_ptr[row]);
        both->row_ptr[row + 1] =
            append_entries(u, u->row_ptr[row], u->row_ptr[row + 1], both, middle);
    }
    return true;
}

// Multiplies the sums by the matrix, and the scales by its magnitudes.
static void multiply_balances(const sparse_matrix *a, const balance *x, balance *y)
{
#pragma omp parallel for schedule(dynamic, 256)
    for (int row = 0; row < a->rows; row++) {
        balance b = {0, 0};
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            b.sum += a->values[at] * x[a->col_ind[at]].sum;
            b.scale += magnitude(a->values[at]) * x[a->col_ind[at]].scale;
        }
        y[row] = b;
    }
}

static size_t index_in(const int *order, int k)
{
    return (size_t)(order ? order[k] : k);
}

bool check_apply(const job *work, const workload *w, const host_factors *f, double epsilon,
                 verdict *v, failure *why)
{
    const int rows = f->lower.rows;
    const size_t bytes = (size_t)rows * type_size(w->a.type);
    void *y = allocate(bytes, 1, why);
    balance *sums = allocate(2 * (size_t)rows, sizeof *sums, why);
    const bool checked = y && sums && device_download(y, work->y, bytes, why);
    *v = (verdict){rows, NO_WRONG_ROW};
    if (checked) {
        for (int k = 0; k < rows; k++) {
            balance_add(&sums[k], load_scalar(w->a.type, y, index_in(f->column_order, k)));
        }
        multiply_balances(&f->upper, sums, sums + rows);
        multiply_balances(&f->lower, sums + rows, sums);
    }
    for (int k = rows - 1; checked && k >= 0; k--) {
        balance_add(&sums[k], -right_hand_side(w, index_in(f->row_order, k)));
        if (!(isfinite(sums[k].scale) && magnitude(sums[k].sum) <= sqrt(epsilon) * sums[k].scale)) {
            v->wrong_row = k;
        }
    }
    free(y);
    free(sums);
    return checked;
}
