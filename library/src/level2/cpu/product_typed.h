// Matrix-vector products over `scalar`.
#pragma once

#include "common/cpu/scalar.h"
#include "common/cpu/unchecked.h"
#include "level2/cpu/product_steps.h"

// The rows of a block that are summed side by side.
enum { PRODUCT_BAND = 4 };

// The entries first, first + step, ... before end.
typedef struct {
    int64_t first;
    int64_t end;
    int64_t step;
} product_row;

static int64_t first_coo_entry(const bt_pattern *coo, int64_t row)
{
    int64_t first = 0;
    for (int64_t end = coo->entries; first < end;) {
        const int64_t middle = first + ((end - first) / 2);
        if ((int64_t)bt_unchecked_index(coo->major, middle, coo->base) < row) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

// `start` is where the row before it ended.
BT_INLINE product_row product_row_at(const bt_pattern *pattern, int64_t row, int64_t start)
{
    if (pattern->format == BT_CSR) {
        return (product_row){bt_unchecked_row_start(pattern, row),
                             bt_unchecked_row_start(pattern, row + 1), 1};
    }
    if (pattern->format == BT_ELL) {
        return (product_row){row, pattern->entries, pattern->rows};
    }
    int64_t end = start;
    while (end < pattern->entries &&
           (int64_t)bt_unchecked_index(pattern->major, end, pattern->base) <= row) {
        end++;
    }
    return (product_row){start, end, 1};
}

// sums[i] += row top + i of the blocks, times x.
BT_INLINE void sum_band(const bt_product_args *args, product_row row, int64_t top, int64_t height,
                        scalar *sums)
{
    const int64_t dim = args->values.block_dim;
    const int64_t across = args->values.column_major_blocks ? dim : 1;
    const int64_t down = args->values.column_major_blocks ? 1 : dim;
    for (int64_t entry = row.first; entry < row.end; entry += row.step) {
        const uint64_t column = bt_unchecked_index(args->pattern.minor, entry, args->pattern.base);
        if (column >= (uint64_t)args->pattern.columns) {
            continue;
        }
        const scalar *a = (const scalar *)args->values.data + (entry * dim * dim) + (top * down);
        const scalar *x = (const scalar *)args->x + (column * dim);
        for (int64_t j = 0; j < dim; j++) {
#pragma GCC unroll 4
            for (int64_t i = 0; i < height; i++) {
                sums[i] +=
                    multiply(conjugate_if(args->conjugate, a[(i * down) + (j * across)]), x[j]);
            }
        }
    }
}

BT_INLINE void gather_any_rows(const bt_product_args *args, int64_t first, int64_t end)
{
    const scalar alpha = read_scalar(&args->alpha);
    const scalar beta = read_scalar(&args->beta);
    const int64_t dim = args->values.block_dim;
    product_row entries = {
        0, args->pattern.format == BT_COO ? first_coo_entry(&args->pattern, first) : 0, 1};
    for (int64_t row = first; row < end; row++) {
        entries = product_row_at(&args->pattern, row, entries.end);
        for (int64_t top = 0; top < dim; top += PRODUCT_BAND) {
            const int64_t height = dim - top < PRODUCT_BAND ? dim - top : PRODUCT_BAND;
            scalar sums[PRODUCT_BAND] = {0};
            sum_band(args, entries, top, height, sums);
            scalar *y = (scalar *)args->y + (row * dim) + top;
            for (int64_t i = 0; i < height; i++) {
                const scalar term = alpha == 0 ? 0 : multiply(alpha, sums[i]);
                y[i] = beta == 0 ? term : term + multiply(beta, y[i]);
            }
        }
    }
}

// Restates what the caller has found out, so that the compiler can specialize the loops.
BT_INLINE void gather_narrow_csr_rows(const bt_product_args *args, int dim, int64_t first,
                                      int64_t end)
{
    const bt_pattern *csr = &args->pattern;
    const bt_product_args known = {
        .pattern = {BT_CSR,
                    csr->rows,
                    csr->columns,
                    csr->entries,
                    {csr->major.data, false},
                    {csr->minor.data, false},
                    csr->base},
        .values = {.data = args->values.data,
                   .block_dim = dim,
                   .column_major_blocks = args->values.column_major_blocks},
        .alpha = args->alpha,
        .beta = args->beta,
        .x = args->x,
        .y = args->y};
    gather_any_rows(&known, first, end);
}

void BT_TYPED(bt_gather_rows)(const bt_product_args *args, int64_t first, int64_t end)
{
    const bt_pattern *pattern = &args->pattern;
    const bool usual = pattern->format == BT_CSR && !pattern->major.wide && !pattern->minor.wide &&
                       !args->conjugate;
    switch (usual ? args->values.block_dim : 0) {
    case 1:
        gather_narrow_csr_rows(args, 1, first, end);
        break;
    case 2:
        gather_narrow_csr_rows(args, 2, first, end);
        break;
    case 3:
        gather_narrow_csr_rows(args, 3, first, end);
        break;
    case 4:
        gather_narrow_csr_rows(args, 4, first, end);
        break;
    default:
        gather_any_rows(args, first, end);
    }
}

void BT_TYPED(bt_scale_y)(const bt_product_args *args)
{
    const scalar beta = read_scalar(&args->beta);
    scalar *y = args->y;
    for (int64_t i = 0, size = bt_product_y_size(args); i < size; i++) {
        y[i] = beta == 0 ? 0 : multiply(beta, y[i]);
    }
}

BT_INLINE void scatter_block(const bt_product_args *args, scalar alpha, bool skip_diagonal,
                             int64_t entry, uint64_t row)
{
    const bt_pattern *pattern = &args->pattern;
    const uint64_t column = bt_unchecked_index(pattern->minor, entry, pattern->base);
    if (row >= (uint64_t)pattern->rows || column >= (uint64_t)pattern->columns ||
        (skip_diagonal && row == column)) {
        return;
    }
    const int64_t dim = args->values.block_dim;
    const bool by_columns = args->values.column_major_blocks != args->transposed;
    const scalar *a = (const scalar *)args->values.data + (entry * dim * dim);
    const scalar *x = (const scalar *)args->x + ((args->transposed ? row : column) * dim);
    scalar *y = (scalar *)args->y + ((args->transposed ? column : row) * dim);
    for (int64_t i = 0; i < dim; i++) {
        scalar sum = 0;
        for (int64_t j = 0; j < dim; j++) {
            const scalar value = a[by_columns ? (j * dim) + i : (i * dim) + j];
            sum += multiply(conjugate_if(args->conjugate, value), x[j]);
        }
        y[i] += multiply(alpha, sum);
    }
}

void BT_TYPED(bt_scatter_entries)(const bt_product_args *args, bool skip_diagonal)
{
    const bt_pattern *pattern = &args->pattern;
    const scalar alpha = read_scalar(&args->alpha);
    if (alpha == 0) {
        return;
    }
    if (pattern->format == BT_COO) {
        for (int64_t entry = 0; entry < pattern->entries; entry++) {
            scatter_block(args, alpha, skip_diagonal, entry,
                          bt_unchecked_index(pattern->major, entry, pattern->base));
        }
        return;
    }
    for (int64_t row = 0; row < pattern->rows; row++) {
        const product_row entries = product_row_at(pattern, row, 0);
        for (int64_t entry = entries.first; entry < entries.end; entry += entries.step) {
            scatter_block(args, alpha, skip_diagonal, entry, (uint64_t)row);
        }
    }
}
