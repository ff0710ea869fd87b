// ILU0, row by row: for each k < i, a_ik /= a_kk and then a_ij -= a_ik a_kj for j > k.
#pragma once

#include "precond/cpu/factor_typed.h"

// One step of elimination for row r of a block, with row c of the diagonal block `upper`.
BT_INLINE void eliminate_column(const factor_state *state, scalar *block, int64_t r,
                                const scalar *upper, int64_t c)
{
    const scalar multiplier = divide(block[offset_of(state, r, c)], upper[offset_of(state, c, c)]);
    block[offset_of(state, r, c)] = multiplier;
    for (int64_t s = c + 1; s < state->dim; s++) {
        block[offset_of(state, r, s)] -= multiply(multiplier, upper[offset_of(state, c, s)]);
    }
}

// c -= a b, all stored by rows
BT_INLINE void subtract_product(int64_t dim, scalar *restrict c, const scalar *restrict a,
                                const scalar *restrict b)
{
    for (int64_t r = 0; r < dim; r++) {
        for (int64_t k = 0; k < dim; k++) {
            for (int64_t s = 0; s < dim; s++) {
                c[(r * dim) + s] -= multiply(a[(r * dim) + k], b[(k * dim) + s]);
            }
        }
    }
}

BT_INLINE void update_match(const factor_state *state, const scalar *multiplier, bt_match match)
{
    const scalar *upper = block_at(state, match.other);
    // Blocks stored by columns are their transposes stored by rows.
    const bool by_rows = state->column_stride == 1;
    subtract_product(state->dim, block_at(state, match.own), by_rows ? multiplier : upper,
                     by_rows ? upper : multiplier);
}

BT_INLINE void eliminate_block(const factor_state *state, scalar *block, const scalar *pivot,
                               bt_matches matches)
{
    for (int64_t c = 0; c < state->dim; c++) {
        for (int64_t r = 0; r < state->dim; r++) {
            eliminate_column(state, block, r, pivot, c);
        }
    }
    // The copy lets a scalar stay in a register.
    const scalar copy = *block;
    const scalar *multiplier = state->dim == 1 ? &copy : block;
    if (matches.listed != BT_UNLISTED) {
        for (int pair = 0; pair < matches.listed; pair++) {
            update_match(state, multiplier, bt_matches_listed(&matches, pair));
        }
        return;
    }
    for (bt_match match; bt_matches_next_found(&matches, state->rows.columns, &match);) {
        update_match(state, multiplier, match);
    }
}

BT_INLINE void settle_lu_pivot(const factor_state *state, int64_t row, scalar *pivot)
{
    if (state->boost) {
        *pivot = boosted(state, *pivot);
        return;
    }
    if (*pivot == 0) {
        bt_note_bad_pivot(&state->records->zero, row);
    }
    if (is_within(*pivot, state->near_tolerance)) {
        bt_note_bad_pivot(&state->records->near_zero, row);
    }
}

// block = L^-1 block, with the unit lower triangle of `lower`
BT_INLINE void apply_lower(const factor_state *state, const scalar *restrict lower,
                           scalar *restrict block)
{
    for (int64_t r = 1; r < state->dim; r++) {
        for (int64_t c = 0; c < r; c++) {
            for (int64_t s = 0; s < state->dim; s++) {
                block[offset_of(state, r, s)] -=
                    multiply(lower[offset_of(state, r, c)], block[offset_of(state, c, s)]);
            }
        }
    }
}

BT_INLINE void finish_lu_row(const factor_state *state, int64_t row)
{
    const int64_t diagonal = state->rows.diagonals[row];
    scalar *block = block_at(state, diagonal);
    for (int64_t r = 0; r < state->dim; r++) {
        for (int64_t c = 0; c < r && block[offset_of(state, c, c)] != 0; c++) {
            eliminate_column(state, block, r, block, c);
        }
        settle_lu_pivot(state, row, &block[offset_of(state, r, r)]);
    }
    for (int64_t k = diagonal + 1; state->dim > 1 && k < state->rows.starts[row + 1]; k++) {
        apply_lower(state, block, block_at(state, k));
    }
}

BT_INLINE void factor_ilu0(int64_t dim, const bt_cpu_factorization *factorization, int64_t instance,
                           bt_row_span span)
{
    const factor_state state = open_factorization(factorization, instance, dim);
    const bt_cpu_factor_rows *rows = &state.rows;
    for (int64_t place = span.begin; place < span.end; place++) {
        const int64_t row = bt_span_row(span, place);
        const uint8_t *list = rows->match_lists + rows->match_list_starts[row];
        for (int64_t k = rows->starts[row]; k < rows->diagonals[row]; k++) {
            const scalar *pivot = pivot_block(&state, rows->columns[k]);
            if (pivot == NULL) {
                break;
            }
            eliminate_block(&state, block_at(&state, k), pivot,
                            bt_matches_open(rows, row, k, false, &list));
        }
        if (rows->has_diagonal[row]) {
            finish_lu_row(&state, row);
        }
    }
}

BT_NOINLINE void factor_scalar_ilu0(const bt_cpu_factorization *factorization, int64_t instance,
                                    bt_row_span span)
{
    factor_ilu0(1, factorization, instance, span);
}

void BT_INSTANCE(bt_factor_ilu0_rows)(const void *context, int64_t batch_item, bt_row_span span)
{
    const bt_cpu_factorization *factorization = context;
    const int64_t dim = factorization->args.values.block_dim;
    if (dim == 1) {
        factor_scalar_ilu0(factorization, batch_item, span);
    } else {
        BT_CALL_FOR_BLOCK(factor_ilu0, dim, factorization, batch_item, span);
    }
}
