// Forward substitution, which the plan and the strides turn every solve into.
#pragma once

#include "common/cpu/blocks.h"
#include "level2/cpu/solve_sweeps.h"

// Sums that stay in registers: of this many columns, or rows of a large block.
enum { TILE = 4 };

typedef struct {
    scalar *data;
    int64_t row_stride;
    int64_t column_stride;
} strided;

typedef struct {
    const bt_plan *plan;
    bt_triangle_rows rows;
    strided block; // the first one of op(A)
    int64_t step;  // from a position to the next towards the diagonal
    strided x;
    strided y;
    int columns;
    scalar alpha;
    bool conjugate_values;
    bool conjugate_x;
    bool unit_diagonal;
    bool every_diagonal; // is known to be stored
    bt_call_record *records;
} solve_job;

// The part of a block row's result that is computed at once.
typedef struct {
    int64_t row; // of blocks
    int64_t dim;
    int64_t top; // within the block
    int height;
    int left;
    int width;
} solve_tile;

BT_INLINE scalar *element(strided matrix, int64_t row, int64_t column)
{
    return matrix.data + (row * matrix.row_stride) + (column * matrix.column_stride);
}

BT_INLINE strided group_of(bt_dense dense, int64_t instance, int64_t column)
{
    scalar *first =
        (scalar *)dense.data + (instance * dense.batch_stride) + (column * dense.column_stride);
    return (strided){first, dense.row_stride, dense.column_stride};
}

BT_INLINE strided upside_down(strided matrix, int64_t rows)
{
    return (strided){element(matrix, rows - 1, 0), -matrix.row_stride, matrix.column_stride};
}

BT_INLINE solve_job open_solve_job(const bt_solve_call *call, int64_t number, int64_t dim)
{
    const bt_solve_args *args = &call->args;
    const bt_plan *plan = call->plan;
    const int64_t groups = bt_column_groups(args);
    const int64_t instance = groups == 1 ? number : number / groups;
    const int64_t column = (number - (instance * groups)) * BT_GROUP_COLUMNS;
    const int64_t left = args->columns - column;
    const bool by_columns = args->values.column_major_blocks != plan->transposed;
    solve_job job = {
        .plan = plan,
        .rows = plan->rows,
        .block = {args->values.data, by_columns ? 1 : dim, by_columns ? dim : 1},
        .step = plan->mirrored ? -1 : 1,
        .x = group_of(args->x, instance, column),
        .y = group_of(args->y, instance, column),
        .columns = left < BT_GROUP_COLUMNS ? (int)left : BT_GROUP_COLUMNS,
        .alpha = read_scalar(&args->alpha),
        .conjugate_values = args->conjugate_values,
        .conjugate_x = args->conjugate_x,
        .unit_diagonal = args->unit_diagonal,
        .records = args->records + instance,
    };
    if (plan->mirrored) {
        job.x = upside_down(job.x, plan->facts.rows * dim);
        job.y = upside_down(job.y, plan->facts.rows * dim);
        job.block.row_stride = -job.block.row_stride;
        job.block.column_stride = -job.block.column_stride;
    }
    // A matrix without entries need not have an array.
    if (plan->facts.entries > 0) {
        job.block.data +=
            (instance * args->values.batch_stride) + (plan->mirrored ? (dim * dim) - 1 : 0);
    }
    return job;
}

BT_INLINE scalar coefficient(const solve_job *job, int64_t dim, int64_t position, int64_t row,
                             int64_t column)
{
    return conjugate_if(job->conjugate_values,
                        element(job->block, row, column)[position * dim * dim]);
}

BT_INLINE scalar right_hand_side(const solve_job *job, int64_t row, int column)
{
    return multiply(job->alpha, conjugate_if(job->conjugate_x, *element(job->x, row, column)));
}

// Reports a zero, which then counts as 1.
BT_INLINE bool is_divisor(const solve_job *job, int64_t row, scalar diagonal)
{
    if (__builtin_expect(diagonal == 0, 0)) {
        bt_note_bad_pivot(&job->records->zero, bt_plan_row(job->plan, row));
        return false;
    }
    return true;
}

// Of the k-th of all needs, which is one of `row`.
BT_INLINE int64_t position_of(const solve_job *job, int64_t row, int64_t k)
{
    if (job->rows.positions != NULL) {
        return job->rows.positions[k];
    }
    return job->rows.diagonals[row] + ((k - job->rows.starts[row + 1]) * job->step);
}

// sums -= the first `depth` columns of a block times the results of block row `source`
BT_INLINE void subtract_block(const solve_job *job, solve_tile tile, int64_t position,
                              int64_t source, int64_t depth, scalar sums[][TILE])
{
    for (int64_t c = 0; c < depth; c++) {
        BT_UNROLL
        for (int w = 0; w < tile.width; w++) {
            const scalar known = *element(job->y, (source * tile.dim) + c, tile.left + w);
            BT_UNROLL
            for (int r = 0; r < tile.height; r++) {
                sums[r][w] -=
                    multiply(coefficient(job, tile.dim, position, tile.top + r, c), known);
            }
        }
    }
}

BT_INLINE scalar scalar_term(const solve_job *job, solve_tile tile, int64_t k)
{
    return multiply(coefficient(job, 1, position_of(job, tile.row, k), 0, 0),
                    *element(job->y, job->rows.needs[k], tile.left));
}

BT_INLINE void subtract_needs(const solve_job *job, solve_tile tile, scalar sums[][TILE])
{
    const int64_t end = job->rows.starts[tile.row + 1];
    int64_t k = job->rows.starts[tile.row];
    // A lone sum would wait for each subtraction in turn. The last need, likely the latest result,
    // is left to come last.
    for (; tile.dim == 1 && tile.width == 1 && end - k > 4; k += 4) {
        sums[0][0] -= (scalar_term(job, tile, k) + scalar_term(job, tile, k + 1)) +
                      (scalar_term(job, tile, k + 2) + scalar_term(job, tile, k + 3));
    }
    for (; k < end; k++) {
        subtract_block(job, tile, position_of(job, tile.row, k), job->rows.needs[k], tile.dim,
                       sums);
    }
}

// Solves with the tile's own rows of the diagonal block.
BT_INLINE void substitute_diagonal(const solve_job *job, solve_tile tile, scalar sums[][TILE])
{
    const int64_t position = job->rows.diagonals[tile.row];
    subtract_block(job, tile, position, tile.row, tile.top, sums);
    BT_UNROLL
    for (int c = 0; c < tile.height; c++) {
        const int64_t column = tile.top + c;
        const scalar diagonal = coefficient(job, tile.dim, position, column, column);
        const bool divides = !job->unit_diagonal && is_divisor(job, tile.row, diagonal);
        BT_UNROLL
        for (int w = 0; w < tile.width; w++) {
            if (divides) {
                sums[c][w] = divide(sums[c][w], diagonal);
            }
            BT_UNROLL
            for (int r = c + 1; r < tile.height; r++) {
                sums[r][w] -= multiply(coefficient(job, tile.dim, position, tile.top + r, column),
                                       sums[c][w]);
            }
        }
    }
}

// Reads x before it writes y, so they may be one array.
BT_INLINE void substitute(const solve_job *job, solve_tile tile)
{
    const int64_t top = (tile.row * tile.dim) + tile.top;
    scalar sums[SMALL_BLOCK][TILE];
    BT_UNROLL
    for (int k = 0; k < tile.height * tile.width; k++) {
        const int r = k / tile.width;
        const int w = k % tile.width;
        sums[r][w] = right_hand_side(job, top + r, tile.left + w);
    }
    subtract_needs(job, tile, sums);
    if ((tile.dim > 1 || !job->unit_diagonal) &&
        (job->every_diagonal || job->rows.has_diagonal[tile.row])) {
        substitute_diagonal(job, tile, sums);
    }
    BT_UNROLL
    for (int k = 0; k < tile.height * tile.width; k++) {
        const int r = k / tile.width;
        const int w = k % tile.width;
        *element(job->y, top + r, tile.left + w) = sums[r][w];
    }
}

BT_INLINE void substitute_vector(const solve_job *job, bt_span span)
{
    if (span.order == NULL) {
        for (int64_t row = span.begin; row < span.end; row++) {
            substitute(job, (solve_tile){row, 1, 0, 1, 0, 1});
        }
        return;
    }
    for (int64_t place = span.begin; place < span.end; place++) {
        substitute(job, (solve_tile){span.order[place], 1, 0, 1, 0, 1});
    }
}

// One contiguous vector whose values are scattered, so that it has no route. The assignments change
// nothing, but give the loops constants.
BT_NOINLINE void sweep_scattered(const bt_solve_call *call, int64_t number, bt_span span)
{
    solve_job job = open_solve_job(call, number, 1);
    job.x.row_stride = job.y.row_stride = job.step;
    job.every_diagonal = true;
    if (job.rows.positions == NULL) {
        __builtin_unreachable();
    } else if (job.unit_diagonal) {
        job.unit_diagonal = true;
        substitute_vector(&job, span);
    } else {
        job.unit_diagonal = false;
        substitute_vector(&job, span);
    }
}

BT_NOINLINE void sweep_columns(const bt_solve_call *call, int64_t number, bt_span span)
{
    const solve_job job = open_solve_job(call, number, 1);
    for (int64_t place = span.begin; place < span.end; place++) {
        const int64_t row = bt_span_row(span, place);
        int left = 0;
        for (; left + TILE <= job.columns; left += TILE) {
            substitute(&job, (solve_tile){row, 1, 0, 1, left, TILE});
        }
        for (; left < job.columns; left++) {
            substitute(&job, (solve_tile){row, 1, 0, 1, left, 1});
        }
    }
}

BT_INLINE void substitute_block_row(const solve_job *job, int64_t dim, int64_t row, int left)
{
    if (dim <= SMALL_BLOCK) {
        substitute(job, (solve_tile){row, dim, 0, (int)dim, left, 1});
        return;
    }
    int64_t top = 0;
    for (; top + TILE <= dim; top += TILE) {
        substitute(job, (solve_tile){row, dim, top, TILE, left, 1});
    }
    for (; top < dim; top++) {
        substitute(job, (solve_tile){row, dim, top, 1, left, 1});
    }
}

BT_INLINE void sweep_blocks(int64_t dim, const bt_solve_call *call, int64_t number, bt_span span)
{
    const solve_job job = open_solve_job(call, number, dim);
    for (int64_t place = span.begin; place < span.end; place++) {
        for (int left = 0; left < job.columns; left++) {
            substitute_block_row(&job, dim, bt_span_row(span, place), left);
        }
    }
}

void BT_TYPED(bt_sweep_triangle)(const void *context, int64_t job, bt_span span)
{
    const bt_solve_call *call = context;
    const int64_t dim = call->args.values.block_dim;
    if (dim > 1) {
        BT_CALL_FOR_BLOCK(sweep_blocks, dim, call, job, span);
    } else if (bt_is_plain_vector(call) && call->plan->rows.positions != NULL) {
        sweep_scattered(call, job, span);
    } else {
        sweep_columns(call, job, span);
    }
}

BT_INLINE void divide_row(const solve_job *job, int64_t dim, int64_t row, int64_t r,
                          bool by_modulus)
{
    scalar diagonal = 1;
    if (job->rows.has_diagonal[row]) {
        const scalar stored = coefficient(job, dim, job->rows.diagonals[row], r, r);
        if (is_divisor(job, row, stored)) {
            diagonal = by_modulus ? modulus(stored) : stored;
        }
    }
    for (int column = 0; column < job->columns; column++) {
        *element(job->y, (row * dim) + r, column) =
            divide(right_hand_side(job, (row * dim) + r, column), diagonal);
    }
}

void BT_TYPED(bt_sweep_diagonal)(const void *context, int64_t job, bt_span span)
{
    const bt_solve_call *call = context;
    const int64_t dim = call->args.values.block_dim;
    const bool by_modulus = call->args.mode == BT_SOLVE_DIAGONAL_MODULUS;
    const solve_job opened = open_solve_job(call, job, dim);
    for (int64_t place = span.begin; place < span.end; place++) {
        for (int64_t r = 0; r < dim; r++) {
            divide_row(&opened, dim, bt_span_row(span, place), r, by_modulus);
        }
    }
}
