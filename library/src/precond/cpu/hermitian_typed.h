// IC0 and ILDLT0, row by row: l_ij = (a_ij - sum_k l_ik d_k conj(l_jk)) / p_j, where the pivot p_j
// is l_jj in IC0, whose d_k are 1, and d_j in ILDLT0.
#pragma once

#include "precond/cpu/factor_typed.h"

// The blocks that hold l_ik, l_jk and d_k for a block column of k.
typedef struct {
    const scalar *own;
    const scalar *other;
    const scalar *weights; // only read in ILDLT0
} hermitian_terms;

BT_INLINE hermitian_terms terms_of(const factor_state *state, bt_match match)
{
    hermitian_terms terms = {block_at(state, match.own), block_at(state, match.other),
                             state->values};
    if (state->kind == BT_ILDLT0) {
        terms.weights = block_at(state, state->rows.diagonals[state->rows.columns[match.own]]);
    }
    return terms;
}

// sum - the first `depth` terms of entry (r, s)
BT_INLINE scalar minus_terms(const factor_state *state, scalar sum, hermitian_terms terms,
                             int64_t r, int64_t s, int64_t depth)
{
    for (int64_t c = 0; c < depth; c++) {
        scalar own = terms.own[offset_of(state, r, c)];
        if (state->kind == BT_ILDLT0) {
            own = multiply_by_real(own, real_part(terms.weights[c * (state->dim + 1)]));
        }
        sum -= multiply(own, conjugate_if(true, terms.other[offset_of(state, s, c)]));
    }
    return sum;
}

BT_INLINE void subtract_match(const factor_state *state, scalar *restrict block, bt_match match)
{
    const hermitian_terms terms = terms_of(state, match);
    for (int64_t r = 0; r < state->dim; r++) {
        for (int64_t s = 0; s < state->dim; s++) {
            scalar *entry = &block[offset_of(state, r, s)];
            *entry = minus_terms(state, *entry, terms, r, s, state->dim);
        }
    }
}

BT_INLINE void compute_lower_block(const factor_state *state, scalar *target, const scalar *pivot,
                                   bt_matches matches)
{
    // The copy lets a scalar stay in a register.
    scalar copy = *target;
    scalar *block = state->dim == 1 ? &copy : target;
    if (matches.listed != BT_UNLISTED) {
        for (int pair = 0; pair < matches.listed; pair++) {
            subtract_match(state, block, bt_matches_listed(&matches, pair));
        }
    } else {
        for (bt_match match; bt_matches_next_found(&matches, state->rows.columns, &match);) {
            subtract_match(state, block, match);
        }
    }
    const hermitian_terms terms = {target, pivot, pivot};
    for (int64_t s = 0; s < state->dim; s++) {
        for (int64_t r = 0; r < state->dim; r++) {
            const scalar sum = minus_terms(state, block[offset_of(state, r, s)], terms, r, s, s);
            target[offset_of(state, r, s)] =
                divide_by_real(sum, real_part(pivot[offset_of(state, s, s)]));
        }
    }
}

// The pivot, from what is left of the diagonal entry.
BT_INLINE real settle_hermitian_pivot(const factor_state *state, int64_t row, scalar rest)
{
    const double tolerance = state->near_tolerance;
    real pivot;
    bool near_zero;
    if (state->kind == BT_IC0) {
        pivot = (real)sqrt((double)modulus(rest));
        near_zero = imag_part(rest) == 0 && real_part(rest) <= tolerance * tolerance;
    } else {
        pivot = real_part(boosted(state, real_part(rest)));
        near_zero = is_within(real_part(rest), tolerance);
    }
    if (near_zero) {
        bt_note_bad_pivot(&state->records->near_zero, row);
    }
    if (pivot == 0) {
        bt_note_bad_pivot(&state->records->zero, row);
    }
    return pivot;
}

// Entry (r, s) of the diagonal block less its terms, of the row's blocks before `end` and of the
// first `depth` columns of the block itself.
BT_INLINE scalar diagonal_rest(const factor_state *state, int64_t row, int64_t end, int64_t r,
                               int64_t s, int64_t depth)
{
    const scalar *block = block_at(state, state->rows.diagonals[row]);
    scalar sum = block[offset_of(state, r, s)];
    for (int64_t k = state->rows.starts[row]; k < end; k++) {
        sum = minus_terms(state, sum, terms_of(state, (bt_match){k, k}), r, s, state->dim);
    }
    return minus_terms(state, sum, (hermitian_terms){block, block, block}, r, s, depth);
}

// The row has got as far as position `end`.
BT_INLINE void finish_hermitian_row(const factor_state *state, int64_t row, int64_t end)
{
    scalar *block = block_at(state, state->rows.diagonals[row]);
    for (int64_t r = 0; r < state->dim; r++) {
        int64_t s = 0;
        for (; s < r && block[offset_of(state, s, s)] != 0; s++) {
            block[offset_of(state, r, s)] = divide_by_real(
                diagonal_rest(state, row, end, r, s, s), real_part(block[offset_of(state, s, s)]));
        }
        // The terms are real; rounding must not give them an imaginary part.
        scalar *diagonal = &block[offset_of(state, r, r)];
        const real rest = real_part(diagonal_rest(state, row, end, r, r, s));
        *diagonal = settle_hermitian_pivot(state, row, from_parts(rest, imag_part(*diagonal)));
    }
}

BT_INLINE void copy_out_diagonal(const factor_state *state, int64_t row)
{
    for (int64_t r = 0; r < state->dim; r++) {
        state->diagonal[(row * state->dim) + r] =
            state->rows.has_diagonal[row]
                ? real_part(block_at(state, state->rows.diagonals[row])[offset_of(state, r, r)])
                : 0;
    }
}

BT_INLINE void factor_hermitian(int64_t dim, const bt_cpu_factorization *factorization,
                                int64_t instance, bt_row_span span)
{
    const factor_state opened = open_factorization(factorization, instance, dim);
    const factor_state *state = &opened;
    const bt_cpu_factor_rows *rows = &state->rows;
    for (int64_t place = span.begin; place < span.end; place++) {
        const int64_t row = bt_span_row(span, place);
        const uint8_t *list = rows->match_lists + rows->match_list_starts[row];
        int64_t end = rows->starts[row];
        for (; end < rows->diagonals[row]; end++) {
            const scalar *pivot = pivot_block(state, rows->columns[end]);
            if (pivot == NULL) {
                break;
            }
            compute_lower_block(state, block_at(state, end), pivot,
                                bt_matches_open(rows, row, end, true, &list));
        }
        if (rows->has_diagonal[row]) {
            finish_hermitian_row(state, row, end);
        }
        if (state->diagonal != NULL) {
            copy_out_diagonal(state, row);
        }
    }
}

BT_NOINLINE void factor_scalar_hermitian(const bt_cpu_factorization *factorization,
                                         int64_t instance, bt_row_span span)
{
    factor_hermitian(1, factorization, instance, span);
}

void BT_INSTANCE(bt_factor_hermitian_rows)(const void *context, int64_t batch_item,
                                           bt_row_span span)
{
    const bt_cpu_factorization *factorization = context;
    const int64_t dim = factorization->args.values.block_dim;
    if (dim == 1) {
        factor_scalar_hermitian(factorization, batch_item, span);
    } else {
        BT_CALL_FOR_BLOCK(factor_hermitian, dim, factorization, batch_item, span);
    }
}
