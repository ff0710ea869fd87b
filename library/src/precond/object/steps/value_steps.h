// The steps that bring the caller's values into the object, and judge the factors. Unless a step
// says otherwise, an item is a scalar of the pattern's blocks.
#pragma once

#include "precond/object/steps/given_values.h"

BT_STEP bool is_single(bt_type type)
{
    return type == BT_FLOAT || type == BT_FLOAT_COMPLEX;
}

BT_STEP bool in_diagonal_block(const bt_owned_pattern *pattern, int32_t entry)
{
    return pattern->row_of[entry] == pattern->columns[entry];
}

BT_STEP int64_t scalar_row_of(const bt_value_work *work, scalar_place at)
{
    return (int64_t)work->pattern.row_of[at.entry] * work->given.block_dim + at.down;
}

BT_STEP int64_t scalar_column_of(const bt_value_work *work, scalar_place at)
{
    return (int64_t)work->pattern.columns[at.entry] * work->given.block_dim + at.across;
}

// An item is an entry. Finds the origin of its mirror image in `whole`, whose rows `block_order`
// names.
BT_STEP void find_mirror_origin(const bt_value_work *work, int64_t entry)
{
    const bt_owned_pattern *whole = &work->whole;
    int32_t row = work->pattern.row_of[entry];
    int32_t column = work->pattern.columns[entry];
    if (work->block_order != NULL) {
        row = work->block_order[row];
        column = work->block_order[column];
    }
    const int32_t mirror =
        search_columns(whole->columns, whole->starts[column], whole->starts[column + 1], row);
    work->mirror_origins[entry] = mirror >= 0 ? whole->origins[mirror] : (int32_t)BT_ZERO_ORIGIN;
    note_least(&work->found->lacks_mirror, mirror < 0, row);
}

// An assembled matrix is symmetric only to rounding, which is relative to its diagonal.
BT_STEP bool differs_from_mirror(const bt_value_work *work, scalar_place at, any_value value,
                                 any_value mirror)
{
    const bt_owned_pattern *pattern = &work->pattern;
    const any_value gap = {mirror.re - value.re, mirror.im + value.im};
    if (gap.re == 0 && gap.im == 0) {
        return false;
    }
    const any_value own = given_diagonal(&work->given, pattern, pattern->row_of[at.entry], at.down);
    const any_value other =
        given_diagonal(&work->given, pattern, pattern->columns[at.entry], at.across);
    const double tolerance = is_single(work->given.type) ? 1e-6 : 1e-13;
    return !(modulus_of_any(gap) <=
             tolerance * sqrt(modulus_of_any(own)) * sqrt(modulus_of_any(other)));
}

// The caller's value for a scalar, after any pivoting in the diagonal blocks.
BT_STEP any_value pivoted_value(const bt_value_work *work, scalar_place at)
{
    const int down = work->pivoted_rows != NULL
                         ? work->pivoted_rows[scalar_row_of(work, at)] % work->given.block_dim
                         : at.down;
    return value_from(&work->given, work->pattern.origins[at.entry],
                      work->given.stored != BT_BOTH_HALVES &&
                          in_diagonal_block(&work->pattern, at.entry),
                      down, at.across);
}

// A value that is not finite is blamed on the row in which the caller has it. Only a Hermitian
// pattern can have its mirror image without also having the value itself.
BT_STEP void check_given_value(const bt_value_work *work, scalar_place at, any_value value)
{
    uint32_t *non_finite = &work->found->non_finite_value;
    if (!is_finite_any(value)) {
        const bool is_mirror = work->pattern.origins[at.entry] < 0;
        note_least(non_finite, !is_mirror || work->hermitian,
                   is_mirror ? scalar_column_of(work, at) : scalar_row_of(work, at));
    } else if (work->mirror_origins != NULL) {
        const any_value mirror =
            value_from(&work->given, work->mirror_origins[at.entry],
                       in_diagonal_block(&work->pattern, at.entry), at.across, at.down);
        note_least(non_finite, !is_finite_any(mirror), scalar_column_of(work, at));
        note_least(&work->found->not_hermitian, differs_from_mirror(work, at, value, mirror),
                   scalar_row_of(work, at));
    }
}

BT_STEP bool is_on_diagonal(const bt_value_work *work, scalar_place at)
{
    return at.down == at.across && in_diagonal_block(&work->pattern, at.entry);
}

BT_STEP void note_sign(const bt_value_work *work, any_value pivot, int64_t row)
{
    note_least(&work->found->zero_pivot, pivot.re == 0 && pivot.im == 0, row);
    note_least(&work->found->positive_pivot, pivot.re > 0, row);
    note_least(&work->found->negative_pivot, pivot.re < 0, row);
}

// Judges the matrix as if it were its own factors.
BT_STEP void judge_given_value(const bt_value_work *work, int64_t scalar)
{
    const scalar_place at = place_of_scalar(work->given.block_dim, scalar);
    const any_value value = pivoted_value(work, at);
    check_given_value(work, at, value);
    if (is_on_diagonal(work, at)) {
        note_sign(work, value, scalar_row_of(work, at));
    }
}

// An item is an entry. Its largest modulus goes to `derived`, as a double.
BT_STEP void measure_given_value(const bt_value_work *work, int64_t entry)
{
    const int dim = work->given.block_dim;
    double largest = 0;
    for (int64_t k = 0; k < (int64_t)dim * dim; k++) {
        const scalar_place at = place_of_scalar(dim, entry * dim * dim + k);
        largest = fmax(largest, modulus_of_any(pivoted_value(work, at)));
    }
    ((double *)work->derived)[entry] = largest;
}

// Takes multiples of the block's row `pivot` from row `row`, to clear column k.
BT_STEP void eliminate_in_block(const bt_value_work *work, int32_t entry, int pivot, int row, int k)
{
    const int dim = work->given.block_dim;
    const bt_type type = work->given.type;
    const any_value below = load_any(work->values, type, scalar_at(dim, entry, row, k));
    const any_value on = load_any(work->values, type, scalar_at(dim, entry, pivot, k));
    const double square = on.re * on.re + on.im * on.im;
    const double re = (below.re * on.re + below.im * on.im) / square;
    const double im = (below.im * on.re - below.re * on.im) / square;
    for (int c = k + 1; c < dim && square > 0; c++) {
        const any_value above = load_any(work->values, type, scalar_at(dim, entry, pivot, c));
        any_value value = load_any(work->values, type, scalar_at(dim, entry, row, c));
        value.re -= re * above.re - im * above.im;
        value.im -= re * above.im + im * above.re;
        store_any(work->values, type, scalar_at(dim, entry, row, c), value);
    }
}

// Copies the caller's diagonal block into the object's, with each row scaled to a largest modulus
// of 1.
BT_STEP void copy_scaled_block(const bt_value_work *work, int32_t entry)
{
    const int dim = work->given.block_dim;
    const int32_t origin = work->pattern.origins[entry];
    for (int row = 0; row < dim; row++) {
        double largest = 0;
        for (int c = 0; c < dim; c++) {
            const double size = modulus_of_any(value_from(&work->given, origin, true, row, c));
            largest = size > largest ? size : largest;
        }
        for (int c = 0; c < dim; c++) {
            store_any(work->values, work->given.type, scalar_at(dim, entry, row, c),
                      scaled_any(value_from(&work->given, origin, true, row, c),
                                 largest > 0 ? 1 / largest : 0));
        }
    }
}

// An item is a block row. Orders its equations by partial pivoting on its diagonal block, which it
// eliminates in the object's values as scratch. That leaves a block factorization's product as it
// is, and only spares it zero pivots. So a row is moved only for a far better pivot.
BT_STEP void pivot_diagonal_block(const bt_value_work *work, int64_t block_row)
{
    const double far_better = 100;
    const int dim = work->given.block_dim;
    const int32_t entry = work->pattern.diagonals[block_row];
    int32_t *rows = work->pivoted_rows + block_row * dim;
    copy_scaled_block(work, entry);
    for (int k = 0; k < dim; k++) {
        rows[k] = k;
    }
    for (int k = 0; k < dim; k++) {
        int best = k;
        double best_size = 0;
        for (int i = k; i < dim; i++) {
            const double size = modulus_of_any(load_any(work->values, work->given.type,
                                                        scalar_at(dim, entry, rows[i], k))) *
                                (i == k ? far_better : 1);
            best = size > best_size ? i : best;
            best_size = size > best_size ? size : best_size;
        }
        const int32_t pivot = rows[best];
        rows[best] = rows[k];
        for (int i = k + 1; i < dim; i++) {
            eliminate_in_block(work, entry, pivot, rows[i], k);
        }
        rows[k] =
            (work->block_order != NULL ? work->block_order[block_row] : (int32_t)block_row) * dim +
            pivot;
    }
}

BT_STEP uint32_t upper_half_of(double size)
{
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return (uint32_t)(bits >> 32);
}

BT_STEP void load_scalar(const bt_value_work *work, scalar_place at)
{
    const bool on_diagonal = is_on_diagonal(work, at);
    any_value value = {1, 0};
    if (!(on_diagonal && work->unit_diagonal)) {
        value = pivoted_value(work, at);
        check_given_value(work, at, value);
    }
    if (work->boost > 0) {
        note_least(&work->found->largest_value, true, ~upper_half_of(modulus_of_any(value)));
    }
    if (on_diagonal) {
        value.im = work->hermitian ? 0 : value.im;
        value = scaled_any(value, 1 + work->shift);
    }
    store_any(work->values, work->given.type,
              scalar_at(work->given.block_dim, at.entry, at.down, at.across), value);
}

BT_STEP void load_value(const bt_value_work *work, int64_t scalar)
{
    load_scalar(work, place_of_scalar(work->given.block_dim, scalar));
}

// One item. The boost times the largest value goes to `derived`, as a double.
BT_STEP void scale_boost(const bt_value_work *work, int64_t item)
{
    const uint64_t bits = (uint64_t)~work->found->largest_value << 32;
    double largest = 0;
    memcpy(&largest, &bits, sizeof largest);
    ((double *)work->derived)[item] = work->boost * largest;
}

BT_STEP void inspect_scalar(const bt_value_work *work, scalar_place at)
{
    const int64_t scalar = scalar_at(work->given.block_dim, at.entry, at.down, at.across);
    const any_value value = load_any(work->values, work->given.type, scalar);
    if (!is_finite_any(value)) {
        note_least(&work->found->non_finite_factor, true, scalar_row_of(work, at));
    } else if (is_on_diagonal(work, at)) {
        const int64_t row = scalar_row_of(work, at);
        const double noise = is_single(work->given.type) ? 0x1p-21 : 0x1p-50;
        const double size = modulus_of_any(value);
        note_sign(work, value, row);
        // Solves multiply by its reciprocal, which would overflow.
        note_least(&work->found->zero_pivot,
                   size < (is_single(work->given.type) ? 0x1p-126 : 0x1p-1022), row);
        note_least(&work->found->cancelled_pivot,
                   (work->takes_roots ? size * size : size) <
                       noise * modulus_of_any(pivoted_value(work, at)),
                   row);
    }
}

BT_STEP void inspect_factor(const bt_value_work *work, int64_t scalar)
{
    inspect_scalar(work, place_of_scalar(work->given.block_dim, scalar));
}

// An item is a scalar row.
BT_STEP void measure_pivot(const bt_value_work *work, int64_t row)
{
    const int dim = work->given.block_dim;
    const int down = (int)(row % dim);
    const any_value pivot =
        load_any(work->values, work->given.type,
                 scalar_at(dim, work->pattern.diagonals[row / dim], down, down));
    note_least(&work->found->smallest_pivot, true, upper_half_of(modulus_of_any(pivot)));
    if (pivot.re < 0 && pivot.im == 0 && !work->takes_roots) {
        add_to(work->negative_pivots, 1);
    }
}

// From the L and D of L D L^H, puts L D into `derived` or, with `takes_roots`, L sqrt(D).
BT_STEP void scale_by_pivot(const bt_value_work *work, int64_t scalar)
{
    const int dim = work->given.block_dim;
    const bt_type type = work->given.type;
    const scalar_place at = place_of_scalar(dim, scalar);
    const int32_t diagonal = work->pattern.diagonals[work->pattern.columns[at.entry]];
    const double pivot =
        load_any(work->values, type, scalar_at(dim, diagonal, at.across, at.across)).re;
    any_value value = {1, 0};
    if (!is_on_diagonal(work, at)) {
        value = load_any(work->values, type, scalar);
    }
    store_any(work->derived, type, scalar,
              scaled_any(value, work->takes_roots ? sqrt(pivot) : pivot));
}
