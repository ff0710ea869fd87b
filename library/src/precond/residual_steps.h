// The steps of residual_loops.h.
#pragma once

#include "common/item.h"
#include "precond/residual_loops.h"

// Takes l(i, k) u(k, j) from the entries (i, j) in [first, end), for the u in [pivot, pivot_end).
// It walks the shorter of the two and searches the other, or a hub would cost its length squared.
BT_STEP void take_products(const bt_residual_work *work, any_value l, int32_t first, int32_t end,
                           int32_t pivot, int32_t pivot_end)
{
    const bool walks_own = end - first < pivot_end - pivot;
    const int32_t walk_end = walks_own ? end : pivot_end;
    for (int32_t walked = walks_own ? first : pivot; walked < walk_end; walked++) {
        const int32_t found = search_columns(work->columns, walks_own ? pivot : first,
                                             walks_own ? pivot_end : end, work->columns[walked]);
        if (found >= 0) {
            const int32_t own = walks_own ? walked : found;
            const any_value u = load_any(work->factors, work->type, walks_own ? found : walked);
            const any_value left = load_any(work->remainders, work->wide_type, own);
            store_any(work->remainders, work->wide_type, own,
                      difference_of_any(left, product_of_any(l, u)));
        }
    }
}

BT_STEP int32_t diagonal_of_row(const bt_residual_work *work, int32_t row)
{
    return search_columns(work->columns, work->starts[row] - work->base,
                          work->starts[row + 1] - work->base, row + work->base);
}

// Leaves a(i, j) less the products l(i, k) u(k, j) for k < min(i, j).
BT_STEP void find_remainders(const bt_residual_work *work, int64_t row)
{
    const int32_t first = work->starts[row] - work->base;
    const int32_t end = work->starts[row + 1] - work->base;
    for (int32_t entry = first; entry < end; entry++) {
        store_any(work->remainders, work->wide_type, entry, load_any(work->a, work->type, entry));
    }
    for (int32_t entry = first; entry < end && work->columns[entry] - work->base < row; entry++) {
        const int32_t k = work->columns[entry] - work->base;
        take_products(work, load_any(work->factors, work->type, entry), entry + 1, end,
                      diagonal_of_row(work, k) + 1, work->starts[k + 1] - work->base);
    }
}

// The last product is l(i, j) u(j, j) for an entry of L, and u(i, j) alone for one of U.
BT_STEP void measure_remainders(const bt_residual_work *work, int64_t row)
{
    const int32_t end = work->starts[row + 1] - work->base;
    for (int32_t entry = work->starts[row] - work->base; entry < end; entry++) {
        const int32_t j = work->columns[entry] - work->base;
        any_value pivot = {1, 0};
        if (j < row) {
            pivot = load_any(work->factors, work->type, diagonal_of_row(work, j));
        }
        const any_value residual =
            difference_of_any(load_any(work->remainders, work->wide_type, entry),
                              product_of_any(load_any(work->factors, work->type, entry), pivot));
        note_modulus(work->norms + BT_NORM_OF_CORRECTION, quotient_of_any(residual, pivot));
        note_modulus(work->norms + BT_NORM_OF_RESIDUAL, residual);
        note_modulus(work->norms + BT_NORM_OF_A, load_any(work->a, work->type, entry));
    }
}
