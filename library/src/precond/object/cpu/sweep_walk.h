// A core's place in the arrays of a sweep.
#pragma once

#include "common/cpu/scalar.h"
#include "precond/object/cpu/sweep_steps.h"

typedef struct {
    const bt_row_group *group;
    const int32_t *row;
    const void *offsets;
    const scalar *values;
    const int32_t *inputs;
    const int32_t *outputs;
    const scalar *input;
    scalar *x;
    scalar *z;
    bool wide;
    bool prefetches;
    bool scales;
    bool permutes_input;
    bool copies_output;
} sweep_walk;

BT_INLINE sweep_walk start_walk(const bt_sweep *sweep, bt_sweep_segment segment,
                                const bt_sweep_vectors *vectors)
{
    const int64_t scalar_row = (int64_t)segment.first_row * sweep->dim;
    return (sweep_walk){
        .group = sweep->groups + segment.first_group,
        .row = sweep->rows + segment.first_row,
        .offsets = bt_offsets_from(sweep->offsets, sweep->wide, segment.first_need),
        .values = (const scalar *)sweep->values +
                  bt_sweep_values(sweep, segment.first_row, segment.first_need),
        .inputs = sweep->inputs != NULL ? sweep->inputs + scalar_row : NULL,
        .outputs = sweep->outputs != NULL ? sweep->outputs + scalar_row : NULL,
        .input = vectors->input,
        .x = vectors->x,
        .z = vectors->z,
        .wide = sweep->wide,
        .prefetches = sweep->prefetches,
        .scales = bt_sweep_scales(sweep),
        .permutes_input = sweep->inputs != NULL,
        .copies_output = sweep->outputs != NULL,
    };
}

typedef enum { IN_ORDER, PERMUTES_INPUT, COPIES_OUTPUT } sweep_ends;

// Restates what is known of a walk, so that inlined loops lose their tests.
BT_INLINE sweep_walk with_constants(sweep_walk walk, bool scales, sweep_ends ends)
{
    walk.scales = scales;
    walk.permutes_input = ends == PERMUTES_INPUT;
    walk.copies_output = ends == COPIES_OUTPUT;
    return walk;
}

// The next scalar row's input, scaled.
BT_INLINE scalar take_input(sweep_walk *walk, int64_t scalar_row)
{
    const scalar input = walk->input[walk->permutes_input ? *walk->inputs++ : scalar_row];
    return walk->scales ? multiply(*walk->values++, input) : input;
}

BT_INLINE void put_result(sweep_walk *walk, int64_t scalar_row, scalar result)
{
    walk->x[scalar_row] = result;
    if (walk->copies_output) {
        walk->z[*walk->outputs++] = result;
    }
}

// The processor's own prefetching stops at the end of each page.
BT_INLINE void prefetch_values(const scalar *values, int64_t count)
{
    for (int64_t byte = 0; byte < count * (int64_t)sizeof(scalar); byte += BT_CACHE_LINE) {
        __builtin_prefetch((const char *)values + BT_SWEEP_BYTES_AHEAD + byte);
    }
}

// It also loses track of rows that are taken out of order.
BT_INLINE void prefetch_vectors(const sweep_walk *walk, int64_t dim)
{
    const int64_t later = walk->row[BT_SWEEP_ROWS_AHEAD] * dim;
    __builtin_prefetch(walk->input + later);
    __builtin_prefetch(walk->x + later);
}
