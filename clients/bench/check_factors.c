#include "bench/check.h"

#include <stdlib.h>

// The rows of the factors that a check reads, packed on the host.
typedef struct {
    const workload *w;
    const sparse_matrix *pattern;
    job_kind kind;
    int *starts; // by row, in blocks; a row that was left on the device is empty
    void *values;
} factors;

static void want_row(factors *f, int row)
{
    f->starts[row + 1] = f->pattern->row_ptr[row + 1] - f->pattern->row_ptr[row];
}

static bool has_row(const factors *f, int row)
{
    return row < f->pattern->rows && f->starts[row + 1] > f->starts[row];
}

static bool download_rows(factors *f, const device_matrix *a, int count, failure *why)
{
    const sparse_matrix *pattern = f->pattern;
    for (int k = 0; k < count; k++) {
        const int row = sampled_row(a->rows, count, k);
        for (int at = matrix_find(pattern, row, row); at >= pattern->row_ptr[row]; at--) {
            want_row(f, pattern->col_ind[at]);
        }
    }
    matrix_sum_row_lengths(&(sparse_matrix){.rows = a->rows, .row_ptr = f->starts});
    const size_t size = block_bytes(a);
    const size_t bytes = (size_t)f->starts[a->rows] * size;
    f->values = bytes <= f->w->staging.bytes ? f->w->staging.data : allocate(bytes, 1, why);
    bool copied = f->values != NULL;
    for (int begin = 0, end = 0; copied && begin < a->rows; begin = ++end) {
        while (has_row(f, end)) {
            end++;
        }
        copied = end == begin ||
                 device_download((char *)f->values + (size_t)f->starts[begin] * size,
                                 (char *)a->values + (size_t)pattern->row_ptr[begin] * size,
                                 (size_t)(f->starts[end] - f->starts[begin]) * size, why);
    }
    return copied;
}

// Element (r, c) of the block at position `at`, which lies in `row`.
static number element(const factors *f, int row, int at, int r, int c)
{
    const device_matrix *a = &f->w->a;
    const size_t place = (size_t)f->starts[row] + (size_t)(at - f->pattern->row_ptr[row]);
    const int inside = a->column_major ? c * a->block + r : r * a->block + c;
    return load_scalar(a->type, f->values,
                       place * (size_t)a->block * (size_t)a->block + (size_t)inside);
}

// The product of the left factor's block (i, k) and the right factor's block (k, j). For a
// Hermitian factorization the latter is stored as (j, k).
typedef struct {
    int i, j, k;
    int left, right, pivot; // positions of (i, k), of (k, j) or (j, k), and of (k, k)
} block_product;

static number term(const factors *f, const block_product *p, int r, int c, int q)
{
    const bool left_is_unit = p->k == p->i && q == r && f->kind != JOB_IC0;
    const number left = left_is_unit ? 1 : element(f, p->i, p->left, r, q);
    if (f->kind == JOB_ILU0) {
        return left * element(f, p->k, p->right, q, c);
    }
    const number right = conj(element(f, p->j, p->right, c, q));
    const bool scaled = f->kind == JOB_ILDLT0 && !(p->k == p->j && q == c);
    return scaled ? left * element(f, p->k, p->pivot, q, q) * right : left * right;
}

static void add_product(const factors *f, const block_product *p, balance *sums)
{
    const int block = f->w->a.block;
    for (int r = 0; r < block; r++) {
        for (int c = 0; c < block; c++) {
            // Diagonal blocks are triangular.
            const int last_left = p->k == p->i ? r : block - 1;
            const int last_right = p->k == p->j ? c : block - 1;
            for (int q = 0; q <= last_left && q <= last_right; q++) {
                balance_add(&sums[r * block + c], term(f, p, r, c, q));
            }
        }
    }
}

// Advances two runs of positions to their next common column. It leaps, so that meeting a very
// long row costs no more than the short one's length times a search.
static bool next_match(const sparse_matrix *a, int *p, int p_end, int *q, int q_end)
{
    while (*p < p_end && *q < q_end) {
        if (a->col_ind[*p] == a->col_ind[*q]) {
            return true;
        }
        if (a->col_ind[*p] < a->col_ind[*q]) {
            *p = matrix_lower_bound(a, *p + 1, p_end, a->col_ind[*q]);
        } else {
            *q = matrix_lower_bound(a, *q + 1, q_end, a->col_ind[*p]);
        }
    }
    return false;
}

// `sums` has a block for each entry of row i. The entry at `at` is L's (i, k) for ILU0, and the
// product's (i, j) for the Hermitian factorizations.
static void add_products(const factors *f, int i, int at, balance *sums)
{
    const sparse_matrix *a = f->pattern;
    const size_t area = (size_t)f->w->a.block * (size_t)f->w->a.block;
    const int other = a->col_ind[at];
    const int diagonal = matrix_find(a, other, other);
    const int begin = a->row_ptr[i];
    if (f->kind == JOB_ILU0) {
        for (int p = at, q = diagonal;
             next_match(a, &p, a->row_ptr[i + 1], &q, a->row_ptr[other + 1]); p++, q++) {
            add_product(f, &(block_product){i, a->col_ind[p], other, at, q, diagonal},
                        sums + (size_t)(p - begin) * area);
        }
        return;
    }
    for (int p = begin, q = a->row_ptr[other]; next_match(a, &p, at + 1, &q, diagonal + 1);
         p++, q++) {
        const int k = a->col_ind[p];
        const int pivot = f->kind == JOB_ILDLT0 ? matrix_find(a, k, k) : -1;
        add_product(f, &(block_product){i, other, k, p, q, pivot},
                    sums + (size_t)(at - begin) * area);
    }
}

static bool row_is_factorized(const factors *f, int row, balance *sums)
{
    const int block = f->w->a.block;
    const int begin = f->pattern->row_ptr[row];
    const int diagonal = matrix_find(f->pattern, row, row);
    const int end = f->kind == JOB_ILU0 ? f->pattern->row_ptr[row + 1] : diagonal + 1;
    for (int at = begin; at <= diagonal; at++) {
        add_products(f, row, at, sums);
    }
    const double terms = (double)(diagonal + 1 - begin) * block;
    for (int at = begin; at < end; at++) {
        for (int inside = 0; inside < block * block; inside++, sums++) {
            const int i = row * block + inside / block;
            const int j = f->pattern->col_ind[at] * block + inside % block;
            balance_add(sums, -timing_value(&f->w->values, i, j));
            if ((j <= i || f->kind == JOB_ILU0) && !balance_holds(*sums, terms, f->w->a.type)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_rows(const factors *f, verdict *v, failure *why)
{
    const size_t area = (size_t)f->w->a.block * (size_t)f->w->a.block;
    int wrong = NO_WRONG_ROW;
    bool checked = true;
#pragma omp parallel for schedule(dynamic, 16) reduction(min : wrong) reduction(&& : checked)
    for (int k = 0; k < v->rows_checked; k++) {
        const int row = sampled_row(f->pattern->rows, v->rows_checked, k);
        balance *sums = calloc((size_t)(f->starts[row + 1] - f->starts[row]) * area, sizeof *sums);
        checked = checked && sums;
        if (sums && row < wrong && !row_is_factorized(f, row, sums)) {
            wrong = row;
        }
        free(sums);
    }
    v->wrong_row = wrong;
    return checked || FAIL(why, "out of host memory");
}

// All rows while that is quick. A sample is small, because each row costs several small copies.
static int rows_to_check(const device_matrix *a)
{
    const double most_products = 0x1p27;
    const double most_values = 0x1p22;
    const double largest_sample = 512;
    const double values = (double)a->entries * a->block * a->block;
    const double products = values * a->block * a->entries / a->rows / 4;
    if (values <= most_values && products <= most_products) {
        return a->rows;
    }
    return (int)fmin(largest_sample, ceil(a->rows * fmin(1, most_products / products)));
}

bool check_factors(const job *work, const workload *w, verdict *v, failure *why)
{
    factors f = {w, w->values.pattern, work->kind, NULL, NULL};
    v->rows_checked = rows_to_check(&w->a);
    f.starts = allocate((size_t)w->a.rows + 1, sizeof(int), why);
    const bool checked =
        f.starts && download_rows(&f, &work->a, v->rows_checked, why) && check_rows(&f, v, why);
    free(f.starts);
    if (f.values != w->staging.data) {
        free(f.values);
    }
    return checked;
}
