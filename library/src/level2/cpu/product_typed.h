// Matrix-vector products over `scalar`.
#pragma once

#include "common/cpu/blocks.h"
#include "common/cpu/scalar.h"
#include "common/cpu/unchecked.h"
#include "level2/cpu/product_steps.h"

// The rows of a block that are summed side by side.
enum { ROWS_AT_ONCE = SMALL_BLOCK };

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
BT_INLINE void sum_block_rows(const bt_product_args *args, product_row row, int64_t top,
                              int64_t height, scalar *sums)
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
            BT_UNROLL_SMALL
            for (int64_t i = 0; i < height; i++) {
                sums[i] +=
                    multiply(conjugate_if(args->conjugate, a[(i * down) + (j * across)]), x[j]);
            }
        }
    }
}

BT_INLINE void gather_any_rows(const bt_product_args *args, scalar alpha, scalar beta,
                               int64_t first, int64_t end)
{
    const int64_t dim = args->values.block_dim;
    product_row entries = {
        0, args->pattern.format == BT_COO ? first_coo_entry(&args->pattern, first) : 0, 1};
    for (int64_t row = first; row < end; row++) {
        entries = product_row_at(&args->pattern, row, entries.end);
        for (int64_t top = 0; top < dim; top += ROWS_AT_ONCE) {
            const int64_t height = dim - top < ROWS_AT_ONCE ? dim - top : ROWS_AT_ONCE;
            scalar sums[ROWS_AT_ONCE] = {0};
            sum_block_rows(args, entries, top, height, sums);
            scalar *y = (scalar *)args->y + (row * dim) + top;
            for (int64_t i = 0; i < height; i++) {
                const scalar term = alpha == 0 ? 0 : multiply(alpha, sums[i]);
                y[i] = beta == 0 ? term : term + multiply(beta, y[i]);
            }
        }
    }
}

// Restates what the caller has found out, in a copy whose address goes nowhere, so that the
// compiler can specialize the loops.
BT_INLINE bt_product_args as_narrow_csr(const bt_product_args *args, int dim)
{
    bt_product_args known = *args;
    known.pattern.format = BT_CSR;
    known.pattern.major.wide = false;
    known.pattern.minor.wide = false;
    known.values.block_dim = dim;
    return known;
}

// Zero for other patterns.
static int narrow_csr_block_dim(const bt_product_args *args)
{
    const bt_pattern *pattern = &args->pattern;
    const bool narrow = !pattern->major.wide && !pattern->minor.wide;
    return pattern->format == BT_CSR && narrow ? args->values.block_dim : 0;
}

BT_INLINE void gather_narrow_rows(int dim, const bt_product_args *args, int64_t first, int64_t end)
{
    bt_product_args known = as_narrow_csr(args, dim);
    known.conjugate = false;
    gather_any_rows(&known, from_fetched(&args->alpha), from_fetched(&args->beta), first, end);
}

void BT_INSTANCE(bt_gather_rows)(const bt_product_args *args, int64_t first, int64_t end)
{
    const int dim = args->conjugate ? 0 : narrow_csr_block_dim(args);
    if (dim == 0) {
        gather_any_rows(args, from_fetched(&args->alpha), from_fetched(&args->beta), first, end);
    } else if (dim == 1) {
        gather_narrow_rows(1, args, first, end);
    } else {
        BT_CALL_FOR_BLOCK(gather_narrow_rows, dim, args, first, end);
    }
}

void BT_INSTANCE(bt_scale_y)(const bt_product_args *args)
{
    const scalar beta = from_fetched(&args->beta);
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

BT_INLINE void scatter_any_entries(const bt_product_args *args, scalar alpha, bool skip_diagonal)
{
    const bt_pattern *pattern = &args->pattern;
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

void BT_INSTANCE(bt_scatter_entries)(const bt_product_args *args, bool skip_diagonal)
{
    const scalar alpha = from_fetched(&args->alpha);
    if (alpha == 0) {
        return;
    }
    if (narrow_csr_block_dim(args) == 1) {
        const bt_product_args known = as_narrow_csr(args, 1);
        scatter_any_entries(&known, alpha, skip_diagonal);
    } else {
        scatter_any_entries(args, alpha, skip_diagonal);
    }
}
