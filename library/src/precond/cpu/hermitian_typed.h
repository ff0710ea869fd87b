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

BT_INLINE hermitian_terms terms_of(const factor_job *job, bt_match match)
{
    hermitian_terms terms = {block_at(job, match.own), block_at(job, match.other), job->values};
    if (job->kind == BT_ILDLT0) {
        terms.weights = block_at(job, job->rows.diagonals[job->rows.columns[match.own]]);
    }
    return terms;
}

// sum - the first `depth` terms of entry (r, s)
BT_INLINE scalar minus_terms(const factor_job *job, scalar sum, hermitian_terms terms, int64_t r,
                             int64_t s, int64_t depth)
{
    for (int64_t c = 0; c < depth; c++) {
        scalar own = terms.own[offset_of(job, r, c)];
        if (job->kind == BT_ILDLT0) {
            own = multiply_by_real(own, real_part(terms.weights[c * (job->dim + 1)]));
        }
        sum -= multiply(own, conjugate_if(true, terms.other[offset_of(job, s, c)]));
    }
    return sum;
}

BT_INLINE void subtract_match(const factor_job *job, scalar *restrict block, bt_match match)
{
    const hermitian_terms terms = terms_of(job, match);
    for (int64_t r = 0; r < job->dim; r++) {
        for (int64_t s = 0; s < job->dim; s++) {
            scalar *entry = &block[offset_of(job, r, s)];
            *entry = minus_terms(job, *entry, terms, r, s, job->dim);
        }
    }
}

BT_INLINE void compute_lower_block(const factor_job *job, scalar *target, const scalar *pivot,
                                   bt_matches matches)
{
    // The copy lets a scalar stay in a register.
    scalar copy = *target;
    scalar *block = job->dim == 1 ? &copy : target;
    if (matches.listed != BT_UNLISTED) {
        for (int pair = 0; pair < matches.listed; pair++) {
            subtract_match(job, block, bt_matches_listed(&matches, pair));
        }
    } else {
        for (bt_match match; bt_matches_next_found(&matches, job->rows.columns, &match);) {
            subtract_match(job, block, match);
        }
    }
    const hermitian_terms terms = {target, pivot, pivot};
    for (int64_t s = 0; s < job->dim; s++) {
        for (int64_t r = 0; r < job->dim; r++) {
            const scalar sum = minus_terms(job, block[offset_of(job, r, s)], terms, r, s, s);
            target[offset_of(job, r, s)] =
                divide_by_real(sum, real_part(pivot[offset_of(job, s, s)]));
        }
    }
}

// The pivot, from what is left of the diagonal entry.
BT_INLINE real settle_hermitian_pivot(const factor_job *job, int64_t row, scalar rest)
{
    const double tolerance = job->near_tolerance;
    real pivot;
    bool near_zero;
    if (job->kind == BT_IC0) {
        pivot = (real)sqrt((double)modulus(rest));
        near_zero = imag_part(rest) == 0 && real_part(rest) <= tolerance * tolerance;
    } else {
        pivot = real_part(boosted(job, real_part(rest)));
        near_zero = is_within(real_part(rest), tolerance);
    }
    if (near_zero) {
        bt_note_bad_pivot(&job->records->near_zero, row);
    }
    if (pivot == 0) {
        bt_note_bad_pivot(&job->records->zero, row);
    }
    return pivot;
}

// Entry (r, s) of the diagonal block less its terms, of the row's blocks before `end` and of the
// first `depth` columns of the block itself.
BT_INLINE scalar diagonal_rest(const factor_job *job, int64_t row, int64_t end, int64_t r,
                               int64_t s, int64_t depth)
{
    const scalar *block = block_at(job, job->rows.diagonals[row]);
    scalar sum = block[offset_of(job, r, s)];
    for (int64_t k = job->rows.starts[row]; k < end; k++) {
        sum = minus_terms(job, sum, terms_of(job, (bt_match){k, k}), r, s, job->dim);
    }
    return minus_terms(job, sum, (hermitian_terms){block, block, block}, r, s, depth);
}

// The row has got as far as position `end`.
BT_INLINE void finish_hermitian_row(const factor_job *job, int64_t row, int64_t end)
{
    scalar *block = block_at(job, job->rows.diagonals[row]);
    for (int64_t r = 0; r < job->dim; r++) {
        int64_t s = 0;
        for (; s < r && block[offset_of(job, s, s)] != 0; s++) {
            block[offset_of(job, r, s)] = divide_by_real(diagonal_rest(job, row, end, r, s, s),
                                                         real_part(block[offset_of(job, s, s)]));
        }
        // The terms are real; rounding must not give them an imaginary part.
        scalar *diagonal = &block[offset_of(job, r, r)];
        const real rest = real_part(diagonal_rest(job, row, end, r, r, s));
        *diagonal = settle_hermitian_pivot(job, row, from_parts(rest, imag_part(*diagonal)));
    }
}

BT_INLINE void copy_out_diagonal(const factor_job *job, int64_t row)
{
    for (int64_t r = 0; r < job->dim; r++) {
        job->diagonal[(row * job->dim) + r] =
            job->rows.has_diagonal[row]
                ? real_part(block_at(job, job->rows.diagonals[row])[offset_of(job, r, r)])
                : 0;
    }
}

BT_INLINE void sweep_hermitian(int64_t dim, const bt_factor_call *call, int64_t instance,
                               bt_span span)
{
    const factor_job opened = open_factor_job(call, instance, dim);
    const factor_job *job = &opened;
    const bt_factor_rows *rows = &job->rows;
    for (int64_t place = span.begin; place < span.end; place++) {
        const int64_t row = bt_span_row(span, place);
        const uint8_t *list = rows->lists + rows->list_starts[row];
        int64_t end = rows->starts[row];
        for (; end < rows->diagonals[row]; end++) {
            const scalar *pivot = pivot_block(job, rows->columns[end]);
            if (pivot == NULL) {
                break;
            }
            compute_lower_block(job, block_at(job, end), pivot,
                                bt_matches_open(rows, row, end, true, &list));
        }
        if (rows->has_diagonal[row]) {
            finish_hermitian_row(job, row, end);
        }
        if (job->diagonal != NULL) {
            copy_out_diagonal(job, row);
        }
    }
}

BT_NOINLINE void sweep_scalar_hermitian(const bt_factor_call *call, int64_t instance, bt_span span)
{
    sweep_hermitian(1, call, instance, span);
}

void BT_TYPED(bt_sweep_hermitian)(const void *context, int64_t job, bt_span span)
{
    const bt_factor_call *call = context;
    const int64_t dim = call->args.values.block_dim;
    if (dim == 1) {
        sweep_scalar_hermitian(call, job, span);
    } else {
        BT_CALL_FOR_BLOCK(sweep_hermitian, dim, call, job, span);
    }
}
