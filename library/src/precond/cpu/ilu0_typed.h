// ILU0, row by row: for each k < i, a_ik /= a_kk and then a_ij -= a_ik a_kj for j > k.
#pragma once

#include "precond/cpu/factor_typed.h"

// One step of elimination for row r of a block, with row c of the diagonal block `upper`.
BT_INLINE void eliminate_column(const factor_job *job, scalar *block, int64_t r,
                                const scalar *upper, int64_t c)
{
    const scalar multiplier = divide(block[offset_of(job, r, c)], upper[offset_of(job, c, c)]);
    block[offset_of(job, r, c)] = multiplier;
    for (int64_t s = c + 1; s < job->dim; s++) {
        block[offset_of(job, r, s)] -= multiply(multiplier, upper[offset_of(job, c, s)]);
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

BT_INLINE void update_match(const factor_job *job, const scalar *multiplier, bt_match match)
{
    const scalar *upper = block_at(job, match.other);
    // Blocks stored by columns are their transposes stored by rows.
    const bool by_rows = job->column_stride == 1;
    subtract_product(job->dim, block_at(job, match.own), by_rows ? multiplier : upper,
                     by_rows ? upper : multiplier);
}

BT_INLINE void eliminate_block(const factor_job *job, scalar *block, const scalar *pivot,
                               bt_matches matches)
{
    for (int64_t c = 0; c < job->dim; c++) {
        for (int64_t r = 0; r < job->dim; r++) {
            eliminate_column(job, block, r, pivot, c);
        }
    }
    // The copy lets a scalar stay in a register.
    const scalar copy = *block;
    const scalar *multiplier = job->dim == 1 ? &copy : block;
    if (matches.listed != BT_UNLISTED) {
        for (int pair = 0; pair < matches.listed; pair++) {
            update_match(job, multiplier, bt_matches_listed(&matches, pair));
        }
        return;
    }
    for (bt_match match; bt_matches_next_found(&matches, job->rows.columns, &match);) {
        update_match(job, multiplier, match);
    }
}

BT_INLINE void settle_lu_pivot(const factor_job *job, int64_t row, scalar *pivot)
{
    if (job->boost) {
        *pivot = boosted(job, *pivot);
        return;
    }
    if (*pivot == 0) {
        bt_note_bad_pivot(&job->records->zero, row);
    }
    if (is_within(*pivot, job->near_tolerance)) {
        bt_note_bad_pivot(&job->records->near_zero, row);
    }
}

// block = L^-1 block, with the unit lower triangle of `lower`
BT_INLINE void apply_lower(const factor_job *job, const scalar *restrict lower,
                           scalar *restrict block)
{
    for (int64_t r = 1; r < job->dim; r++) {
        for (int64_t c = 0; c < r; c++) {
            for (int64_t s = 0; s < job->dim; s++) {
                block[offset_of(job, r, s)] -=
                    multiply(lower[offset_of(job, r, c)], block[offset_of(job, c, s)]);
            }
        }
    }
}

BT_INLINE void finish_lu_row(const factor_job *job, int64_t row)
{
    const int64_t diagonal = job->rows.diagonals[row];
    scalar *block = block_at(job, diagonal);
    for (int64_t r = 0; r < job->dim; r++) {
        for (int64_t c = 0; c < r && block[offset_of(job, c, c)] != 0; c++) {
            eliminate_column(job, block, r, block, c);
        }
        settle_lu_pivot(job, row, &block[offset_of(job, r, r)]);
    }
    for (int64_t k = diagonal + 1; job->dim > 1 && k < job->rows.starts[row + 1]; k++) {
        apply_lower(job, block, block_at(job, k));
    }
}

BT_INLINE void sweep_ilu0(int64_t dim, const bt_factor_call *call, int64_t instance, bt_span span)
{
    const factor_job job = open_factor_job(call, instance, dim);
    const bt_factor_rows *rows = &job.rows;
    for (int64_t place = span.begin; place < span.end; place++) {
        const int64_t row = bt_span_row(span, place);
        const uint8_t *list = rows->lists + rows->list_starts[row];
        for (int64_t k = rows->starts[row]; k < rows->diagonals[row]; k++) {
            const scalar *pivot = pivot_block(&job, rows->columns[k]);
            if (pivot == NULL) {
                break;
            }
            eliminate_block(&job, block_at(&job, k), pivot,
                            bt_matches_open(rows, row, k, false, &list));
        }
        if (rows->has_diagonal[row]) {
            finish_lu_row(&job, row);
        }
    }
}

BT_NOINLINE void sweep_scalar_ilu0(const bt_factor_call *call, int64_t instance, bt_span span)
{
    sweep_ilu0(1, call, instance, span);
}

void BT_TYPED(bt_sweep_ilu0)(const void *context, int64_t job, bt_span span)
{
    const bt_factor_call *call = context;
    const int64_t dim = call->args.values.block_dim;
    if (dim == 1) {
        sweep_scalar_ilu0(call, job, span);
    } else {
        BT_CALL_FOR_BLOCK(sweep_ilu0, dim, call, job, span);
    }
}
