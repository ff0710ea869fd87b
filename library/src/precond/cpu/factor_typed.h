// What the factorizations share. A scalar is a block of size 1, and a block's entries meet their
// terms in the order that the expanded matrix would give them.
#pragma once

#include "common/cpu/blocks.h"
#include "precond/cpu/factor_steps.h"
#include "precond/cpu/matches.h"

// One instance of a factorization.
typedef struct {
    bt_cpu_factor_rows rows;
    scalar *values;
    int64_t dim;
    int64_t row_stride; // within a block
    int64_t column_stride;
    bt_factor_kind kind;
    double near_tolerance;
    bool boost;
    double boost_tolerance;
    real boost_size;
    real *diagonal;
    bt_call_record *records;
} factor_state;

BT_INLINE factor_state open_factorization(const bt_cpu_factorization *factorization,
                                          int64_t instance, int64_t dim)
{
    const bt_factor_args *args = &factorization->args;
    factor_state state = {
        .rows = factorization->plan->rows,
        .values = args->values.data,
        .dim = dim,
        .row_stride = args->values.column_major_blocks ? 1 : dim,
        .column_stride = args->values.column_major_blocks ? dim : 1,
        .kind = args->kind,
        .near_tolerance = args->near_tolerance.real,
        .boost = args->boost,
        .records = args->records + instance,
    };
    if (state.values != NULL) {
        state.values += instance * args->values.batch_stride;
    }
    if (args->boost) {
        state.boost_tolerance = args->boost_tolerance.real;
        state.boost_size = modulus(from_fetched(&args->boost_value));
    }
    if (args->kind == BT_ILDLT0 && args->diagonal != NULL) {
        state.diagonal =
            (real *)args->diagonal + (instance * factorization->plan->schedule.rows * dim);
    }
    return state;
}

BT_INLINE scalar *block_at(const factor_state *state, int64_t position)
{
    return state->values + (position * state->dim * state->dim);
}

// Of an entry within its block.
BT_INLINE int64_t offset_of(const factor_state *state, int64_t row, int64_t column)
{
    return (row * state->row_stride) + (column * state->column_stride);
}

// The diagonal block of a finished row; NULL if it is missing or holds a zero pivot.
BT_INLINE const scalar *pivot_block(const factor_state *state, int64_t row)
{
    if (!state->rows.has_diagonal[row]) {
        return NULL;
    }
    const scalar *block = block_at(state, state->rows.diagonals[row]);
    for (int64_t c = 0; c < state->dim; c++) {
        if (block[c * (state->dim + 1)] == 0) {
            return NULL;
        }
    }
    return block;
}

// The parts alone rule out nearly every pivot, and cost less than the modulus.
BT_INLINE bool is_within(scalar pivot, double tolerance)
{
    return fabs((double)real_part(pivot)) <= tolerance &&
           fabs((double)imag_part(pivot)) <= tolerance && modulus(pivot) <= tolerance;
}

// Keeps the pivot's sign or phase.
BT_INLINE scalar boosted(const factor_state *state, scalar pivot)
{
    if (!state->boost || !is_within(pivot, state->boost_tolerance)) {
        return pivot;
    }
    return pivot == 0 ? state->boost_size
                      : multiply_by_real(divide_by_real(pivot, modulus(pivot)), state->boost_size);
}
