// The steps that make orderings and judge them. Unless a step says otherwise, an item is a row.
#pragma once

#include "precond/object/steps/given_values.h"

BT_STEP int32_t colour_of(const bt_order_work *work, int colouring, int cycle, int64_t row)
{
    return bt_colour_of(work->numbers[(int64_t)colouring * work->pattern.rows + row], cycle);
}

// For the first colouring, as is the next.
BT_STEP void key_by_colour(const bt_order_work *work, int64_t row)
{
    work->keys[row] = (uint64_t)colour_of(work, 0, work->cycles[0], row) << work->row_bits | row;
}

BT_STEP void count_colours(const bt_order_work *work, int64_t row)
{
    note_least(work->least_complement, true, ~(uint32_t)colour_of(work, 0, work->cycles[0], row));
}

BT_STEP void order_by_key(const bt_order_work *work, int64_t place)
{
    work->order[place] = (int32_t)(work->keys[place] & (((uint64_t)1 << work->row_bits) - 1));
}

BT_STEP void invert_order(const bt_order_work *work, int64_t place)
{
    work->places[work->order[place]] = (int32_t)place;
}

// An item is a scalar row.
BT_STEP void spread_order(const bt_order_work *work, int64_t place)
{
    const int dim = work->given.block_dim;
    const int32_t block_row =
        work->order != NULL ? work->order[place / dim] : (int32_t)(place / dim);
    const int32_t row = block_row * dim + (int32_t)(place % dim);
    work->scalar_order[place] = work->outer_order != NULL ? work->outer_order[row] : row;
}

// An item is a pivot k under one colouring; the pattern must be symmetric. With s(i, j) the size of
// an entry over the roots of its two diagonals, eliminating k makes the products s(i, k) s(k, j)
// for all later neighbours i and j. Those with i != j stand for what the factorization drops.
BT_STEP void estimate_fill(const bt_order_work *work, int64_t item)
{
    enum { MOST_NEIGHBOURS = 256 }; // a hub is sampled, or one lane would hold up the device
    const bt_owned_pattern *pattern = &work->pattern;
    const int colouring = (int)(item / pattern->rows);
    const int32_t k = (int32_t)(item % pattern->rows);
    int cycle = 0;
    for (int c = 0; c < BT_MOST_RULES; c++) {
        cycle = c == colouring ? work->cycles[c] : cycle;
    }
    const int32_t own = colour_of(work, colouring, cycle, k);
    const int32_t stride = (pattern->starts[k + 1] - pattern->starts[k] - 1) / MOST_NEIGHBOURS + 1;
    double below = 0;
    double right = 0;
    double on_diagonal = 0;
    for (int64_t entry = pattern->starts[k]; entry < pattern->starts[k + 1]; entry += stride) {
        const int32_t j = pattern->columns[entry];
        const int32_t other = colour_of(work, colouring, cycle, j);
        if (other > own || (other == own && j > k)) {
            const int32_t mirror =
                search_columns(pattern->columns, pattern->starts[j], pattern->starts[j + 1], k);
            const double unit = sqrt(work->sizes[pattern->diagonals[k]]) *
                                sqrt(work->sizes[pattern->diagonals[j]]) / stride;
            below += work->sizes[mirror] / unit;
            right += work->sizes[entry] / unit;
            on_diagonal += work->sizes[mirror] / unit * (work->sizes[entry] / unit) / stride;
        }
    }
    const double dropped = fmax(fmin(below * right - on_diagonal, 1e3), 0.0); // also of a NaN
    add_to(work->buckets + colouring * BT_BUCKETS + k % BT_BUCKETS,
           (uint64_t)(dropped * BT_FIXED_POINT_ONE));
}

// An item is a scalar row, as in the next.
BT_STEP void write_probe(const bt_order_work *work, int64_t row)
{
    const bt_owned_pattern *pattern = &work->pattern;
    const int dim = work->given.block_dim;
    const int32_t block_row = (int32_t)(row / dim);
    any_value sum = {0, 0};
    if (!work->of_error) {
        sum = given_diagonal(&work->given, pattern, block_row, (int)(row % dim));
    }
    for (int64_t k = (int64_t)pattern->starts[block_row] * dim;
         work->of_error && k < (int64_t)pattern->starts[block_row + 1] * dim; k++) {
        const any_value value =
            value_from(&work->given, pattern->origins[k / dim],
                       k / dim == pattern->diagonals[block_row], (int)(row % dim), (int)(k % dim));
        sum.re += value.re;
        sum.im += value.im;
    }
    store_any(work->vector, work->given.type,
              work->outer_order != NULL ? work->outer_order[row] : row, sum);
}

// Adds an offset plus the binary logarithm of each modulus, which is kept from 2^-30 (for errors)
// or 2^-100 to 2^100. A double's bits are that logarithm to within 0.09. A number that is not
// finite counts as the worst.
BT_STEP void sum_logarithms(const bt_order_work *work, int64_t row)
{
    any_value value = load_any(work->vector, work->given.type, row);
    value.re -= work->of_error;
    double size = work->of_error ? 0x1p100 : 0x1p-100;
    if (is_finite_any(value)) {
        size = fmin(fmax(modulus_of_any(value), work->of_error ? 0x1p-30 : 0x1p-100), 0x1p100);
    }
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    add_to(work->buckets + row % BT_BUCKETS,
           (bits >> 32) - ((uint64_t)(1023 - BT_LOGARITHM_OFFSET) << 20));
}
