// Forward substitution, which the plan and the strides turn every solve into.
#pragma once

#include "common/cpu/blocks.h"
#include "level2/cpu/solve_steps.h"

// Sums that stay in registers: of this many columns, or rows of a large block.
enum { SUMS_AT_ONCE = 4 };

typedef struct {
    scalar *data;
    int64_t row_stride;
    int64_t column_stride;
} strided;

// One batch item of a solve, seen as a forward substitution.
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
} solve_state;

// The part of a block row's result that is computed at once: `height` rows by `width` columns.
typedef struct {
    int64_t row; // of blocks
    int64_t dim;
    int64_t top; // within the block
    int height;
    int left;
    int width;
} result_patch;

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

BT_INLINE solve_state open_solve(const bt_cpu_solve *solve, int64_t batch_item, int64_t dim)
{
    const bt_solve_args *args = &solve->args;
    const bt_plan *plan = solve->plan;
    const int64_t groups = bt_column_groups(args);
    const int64_t instance = groups == 1 ? batch_item : batch_item / groups;
    const int64_t column = (batch_item - (instance * groups)) * BT_GROUP_COLUMNS;
    const int64_t left = args->columns - column;
    const bool by_columns = args->values.column_major_blocks != plan->transposed;
    solve_state state = {
        .plan = plan,
        .rows = plan->rows,
        .block = {args->values.data, by_columns ? 1 : dim, by_columns ? dim : 1},
        .step = plan->mirrored ? -1 : 1,
        .x = group_of(args->x, instance, column),
        .y = group_of(args->y, instance, column),
        .columns = left < BT_GROUP_COLUMNS ? (int)left : BT_GROUP_COLUMNS,
        .alpha = from_fetched(&args->alpha),
        .conjugate_values = args->conjugate_values,
        .conjugate_x = args->conjugate_x,
        .unit_diagonal = args->unit_diagonal,
        .records = args->records + instance,
    };
    if (plan->mirrored) {
        state.x = upside_down(state.x, plan->facts.rows * dim);
        state.y = upside_down(state.y, plan->facts.rows * dim);
        state.block.row_stride = -state.block.row_stride;
        state.block.column_stride = -state.block.column_stride;
    }
    // A matrix without entries need not have an array.
    if (plan->facts.entries > 0) {
        state.block.data +=
            (instance * args->values.batch_stride) + (plan->mirrored ? (dim * dim) - 1 : 0);
    }
    return state;
}

BT_INLINE scalar coefficient(const solve_state *state, int64_t dim, int64_t position, int64_t row,
                             int64_t column)
{
    return conjugate_if(state->conjugate_values,
                        element(state->block, row, column)[position * dim * dim]);
}

BT_INLINE scalar right_hand_side(const solve_state *state, int64_t row, int column)
{
    return multiply(state->alpha,
                    conjugate_if(state->conjugate_x, *element(state->x, row, column)));
}

// Reports a zero, which then counts as 1.
BT_INLINE bool is_divisor(const solve_state *state, int64_t row, scalar diagonal)
{
    if (__builtin_expect(diagonal == 0, 0)) {
        bt_note_bad_pivot(&state->records->zero, bt_plan_row(state->plan, row));
        return false;
    }
    return true;
}

// The position of the value that belongs to needs[k], which is a need of `row`.
BT_INLINE int64_t position_of(const solve_state *state, int64_t row, int64_t k)
{
    if (state->rows.positions != NULL) {
        return state->rows.positions[k];
    }
    return state->rows.diagonals[row] + ((k - state->rows.starts[row + 1]) * state->step);
}

// sums -= the first `depth` columns of a block times the results of block row `source`
BT_INLINE void subtract_block(const solve_state *state, result_patch patch, int64_t position,
                              int64_t source, int64_t depth, scalar sums[][SUMS_AT_ONCE])
{
    for (int64_t c = 0; c < depth; c++) {
        BT_UNROLL_SMALL
        for (int w = 0; w < patch.width; w++) {
            const scalar known = *element(state->y, (source * patch.dim) + c, patch.left + w);
            BT_UNROLL_SMALL
            for (int r = 0; r < patch.height; r++) {
                sums[r][w] -=
                    multiply(coefficient(state, patch.dim, position, patch.top + r, c), known);
            }
        }
    }
}

BT_INLINE scalar scalar_term(const solve_state *state, result_patch patch, int64_t k)
{
    return multiply(coefficient(state, 1, position_of(state, patch.row, k), 0, 0),
                    *element(state->y, state->rows.needs[k], patch.left));
}

BT_INLINE void subtract_needs(const solve_state *state, result_patch patch,
                              scalar sums[][SUMS_AT_ONCE])
{
    const int64_t end = state->rows.starts[patch.row + 1];
    int64_t k = state->rows.starts[patch.row];
    // A lone sum would wait for each subtraction in turn. The last need, likely the latest result,
    // is left to come last.
    for (; patch.dim == 1 && patch.width == 1 && end - k > 4; k += 4) {
        sums[0][0] -= (scalar_term(state, patch, k) + scalar_term(state, patch, k + 1)) +
                      (scalar_term(state, patch, k + 2) + scalar_term(state, patch, k + 3));
    }
    for (; k < end; k++) {
        subtract_block(state, patch, position_of(state, patch.row, k), state->rows.needs[k],
                       patch.dim, sums);
    }
}

// Solves with the patch's own rows of the diagonal block.
BT_INLINE void substitute_diagonal(const solve_state *state, result_patch patch,
                                   scalar sums[][SUMS_AT_ONCE])
{
    const int64_t position = state->rows.diagonals[patch.row];
    subtract_block(state, patch, position, patch.row, patch.top, sums);
    BT_UNROLL_SMALL
    for (int c = 0; c < patch.height; c++) {
        const int64_t column = patch.top + c;
        const scalar diagonal = coefficient(state, patch.dim, position, column, column);
        const bool divides = !state->unit_diagonal && is_divisor(state, patch.row, diagonal);
        BT_UNROLL_SMALL
        for (int w = 0; w < patch.width; w++) {
            if (divides) {
                sums[c][w] = divide(sums[c][w], diagonal);
            }
            BT_UNROLL_SMALL
            for (int r = c + 1; r < patch.height; r++) {
                sums[r][w] -= multiply(
                    coefficient(state, patch.dim, position, patch.top + r, column), sums[c][w]);
            }
        }
    }
}

// Reads x before it writes y, so they may be one array.
BT_INLINE void substitute(const solve_state *state, result_patch patch)
{
    const int64_t top = (patch.row * patch.dim) + patch.top;
    scalar sums[SMALL_BLOCK][SUMS_AT_ONCE];
    BT_UNROLL_SMALL
    for (int k = 0; k < patch.height * patch.width; k++) {
        const int r = k / patch.width;
        const int w = k % patch.width;
        sums[r][w] = right_hand_side(state, top + r, patch.left + w);
    }
    subtract_needs(state, patch, sums);
    if ((patch.dim > 1 || !state->unit_diagonal) &&
        (state->every_diagonal || state->rows.has_diagonal[patch.row])) {
        substitute_diagonal(state, patch, sums);
    }
    BT_UNROLL_SMALL
    for (int k = 0; k < patch.height * patch.width; k++) {
        const int r = k / patch.width;
        const int w = k % patch.width;
        *element(state->y, top + r, patch.left + w) = sums[r][w];
    }
}

BT_INLINE void substitute_vector(const solve_state *state, bt_row_span span)
{
    if (span.order == NULL) {
        for (int64_t row = span.begin; row < span.end; row++) {
            substitute(state, (result_patch){row, 1, 0, 1, 0, 1});
        }
        return;
    }
    for (int64_t place = span.begin; place < span.end; place++) {
        substitute(state, (result_patch){span.order[place], 1, 0, 1, 0, 1});
    }
}

// One contiguous vector whose values are scattered, so that its rows are not packed. The
// assignments change nothing, but let the compiler treat those members as constants in the loops.
BT_NOINLINE void solve_scattered(const bt_cpu_solve *solve, int64_t batch_item, bt_row_span span)
{
    solve_state state = open_solve(solve, batch_item, 1);
    state.x.row_stride = state.y.row_stride = state.step;
    state.every_diagonal = true;
    if (state.rows.positions == NULL) {
        __builtin_unreachable();
    } else if (state.unit_diagonal) {
        state.unit_diagonal = true;
        substitute_vector(&state, span);
    } else {
        state.unit_diagonal = false;
        substitute_vector(&state, span);
    }
}

BT_NOINLINE void solve_columns(const bt_cpu_solve *solve, int64_t batch_item, bt_row_span span)
{
    const solve_state state = open_solve(solve, batch_item, 1);
    for (int64_t place = span.begin; place < span.end; place++) {
        const int64_t row = bt_span_row(span, place);
        int left = 0;
        for (; left + SUMS_AT_ONCE <= state.columns; left += SUMS_AT_ONCE) {
            substitute(&state, (result_patch){row, 1, 0, 1, left, SUMS_AT_ONCE});
        }
        for (; left < state.columns; left++) {
            substitute(&state, (result_patch){row, 1, 0, 1, left, 1});
        }
    }
}

BT_INLINE void substitute_block_row(const solve_state *state, int64_t dim, int64_t row, int left)
{
    if (dim <= SMALL_BLOCK) {
        substitute(state, (result_patch){row, dim, 0, (int)dim, left, 1});
        return;
    }
    int64_t top = 0;
    for (; top + SUMS_AT_ONCE <= dim; top += SUMS_AT_ONCE) {
        substitute(state, (result_patch){row, dim, top, SUMS_AT_ONCE, left, 1});
    }
    for (; top < dim; top++) {
        substitute(state, (result_patch){row, dim, top, 1, left, 1});
    }
}

BT_INLINE void solve_blocks(int64_t dim, const bt_cpu_solve *solve, int64_t batch_item,
                            bt_row_span span)
{
    const solve_state state = open_solve(solve, batch_item, dim);
    for (int64_t place = span.begin; place < span.end; place++) {
        for (int left = 0; left < state.columns; left++) {
            substitute_block_row(&state, dim, bt_span_row(span, place), left);
        }
    }
}

void BT_INSTANCE(bt_solve_triangle_rows)(const void *context, int64_t batch_item, bt_row_span span)
{
    const bt_cpu_solve *solve = context;
    const int64_t dim = solve->args.values.block_dim;
    if (dim > 1) {
        BT_CALL_FOR_BLOCK(solve_blocks, dim, solve, batch_item, span);
    } else if (bt_is_plain_vector(solve) && solve->plan->rows.positions != NULL) {
        solve_scattered(solve, batch_item, span);
    } else {
        solve_columns(solve, batch_item, span);
    }
}

BT_INLINE void divide_row(const solve_state *state, int64_t dim, int64_t row, int64_t r,
                          bool by_modulus)
{
    scalar diagonal = 1;
    if (state->rows.has_diagonal[row]) {
        const scalar stored = coefficient(state, dim, state->rows.diagonals[row], r, r);
        if (is_divisor(state, row, stored)) {
            diagonal = by_modulus ? modulus(stored) : stored;
        }
    }
    for (int column = 0; column < state->columns; column++) {
        *element(state->y, (row * dim) + r, column) =
            divide(right_hand_side(state, (row * dim) + r, column), diagonal);
    }
}

void BT_INSTANCE(bt_solve_diagonal_rows)(const void *context, int64_t batch_item, bt_row_span span)
{
    const bt_cpu_solve *solve = context;
    const int64_t dim = solve->args.values.block_dim;
    const bool by_modulus = solve->args.mode == BT_SOLVE_DIAGONAL_MODULUS;
    const solve_state opened = open_solve(solve, batch_item, dim);
    for (int64_t place = span.begin; place < span.end; place++) {
        for (int64_t r = 0; r < dim; r++) {
            divide_row(&opened, dim, bt_span_row(span, place), r, by_modulus);
        }
    }
}
