#include "bench/check.h"

#include <stdlib.h>

// `y` is one column of the solution, which starts at element `first` of all the columns.
static bool row_is_solved(const job *work, const workload *w, int row, const void *y, size_t first)
{
    const sparse_matrix *pattern = w->values.pattern;
    const int block = w->a.block;
    const int diagonal = matrix_find(pattern, row, row);
    const int begin = work->upper ? diagonal : pattern->row_ptr[row];
    const int end = work->upper ? pattern->row_ptr[row + 1] : diagonal + 1;
    for (int i = row * block; i < (row + 1) * block; i++) {
        balance residual = {0, 0};
        balance_add(&residual, -right_hand_side(w, first + (size_t)i));
        for (int at = begin; at < end; at++) {
            const int left = pattern->col_ind[at] * block;
            for (int j = left; j < left + block; j++) {
                if (work->upper ? j >= i : j <= i) {
                    balance_add(&residual, timing_value(&w->values, i, j) *
                                               load_scalar(w->a.type, y, (size_t)j));
                }
            }
        }
        if (!balance_holds(residual, (double)(end - begin) * block, w->a.type)) {
            return false;
        }
    }
    return true;
}

static int first_wrong_row(const job *work, const workload *w, int count, const void *y,
                           size_t first)
{
    int wrong = NO_WRONG_ROW;
#pragma omp parallel for schedule(dynamic, 64) reduction(min : wrong)
    for (int k = 0; k < count; k++) {
        const int row = sampled_row(w->a.rows, count, k);
        if (row < wrong && !row_is_solved(work, w, row, y, first)) {
            wrong = row;
        }
    }
    return wrong;
}

bool check_solve(const job *work, const workload *w, verdict *v, failure *why)
{
    const double most_products = 0x1p25;
    const double products = (double)w->a.entries * w->a.block * w->a.block * work->columns;
    v->rows_checked = (int)ceil(w->a.rows * fmin(1, most_products / products));
    v->wrong_row = NO_WRONG_ROW;

    const size_t length = (size_t)scalar_rows(&w->a);
    const size_t bytes = length * type_size(w->a.type);
    void *y = bytes <= w->staging.bytes ? w->staging.data : allocate(bytes, 1, why);
    bool checked = y != NULL;
    for (int column = 0; checked && column < work->columns && v->wrong_row == NO_WRONG_ROW;
         column++) {
        checked = device_download(y, (char *)work->y + (size_t)column * bytes, bytes, why);
        if (checked) {
            v->wrong_row = first_wrong_row(work, w, v->rows_checked, y, (size_t)column * length);
        }
    }
    if (y != w->staging.data) {
        free(y);
    }
    return checked;
}
