// The commonest solve, of one contiguous vector, along a route. A row meets its terms exactly as in
// solve_typed.h, so either gives the same bits.
#pragma once

#include "common/cpu/scalar.h"
#include "level2/cpu/solve_sweeps.h"

// Values of this size stay in a core's second cache, where fetching ahead only costs time.
enum { CACHED_BYTES = 1 << 19 };

typedef struct {
    const scalar *values;
    const scalar *x;
    scalar *y;
    scalar alpha;
    bt_call_record *records;
    bool conjugate_values;
    bool conjugate_x;
    bool unit_diagonal;
    bool fetches_ahead;
    int64_t step; // from a value to the next towards the diagonal
    const bt_stop *stop;
    const uint32_t *heading; // of that stop
    scalar latest;           // result
} route_walk;

// Some entry of a row.
typedef struct {
    const uint32_t *need;
    const scalar *value;
} route_entry;

BT_INLINE const scalar *diagonal_at(const route_walk *walk, bt_stop stop)
{
    return walk->values - 1 + stop.past_diagonal;
}

BT_INLINE scalar route_value(const route_walk *walk, route_entry entry, int64_t offset)
{
    return conjugate_if(walk->conjugate_values, entry.value[offset * walk->step]);
}

BT_INLINE scalar route_term(const route_walk *walk, route_entry entry, int64_t offset)
{
    return multiply(route_value(walk, entry, offset), walk->y[entry.need[offset]]);
}

// sum - the terms before the diagonal, but for the last
BT_INLINE scalar minus_early_terms(const route_walk *walk, route_entry diagonal, int64_t length,
                                   scalar sum)
{
    route_entry next = {diagonal.need - length, diagonal.value - (length * walk->step)};
    for (; length > 4; length -= 4, next.need += 4, next.value += 4 * walk->step) {
        sum -= (route_term(walk, next, 0) + route_term(walk, next, 1)) +
               (route_term(walk, next, 2) + route_term(walk, next, 3));
    }
    if (length > 2) {
        if (length > 3) {
            sum -= route_term(walk, diagonal, -4);
        }
        sum -= route_term(walk, diagonal, -3);
    }
    return length > 1 ? sum - route_term(walk, diagonal, -2) : sum;
}

// A zero is reported, and counts as 1.
BT_INLINE scalar over_diagonal(const route_walk *walk, int64_t row, scalar sum, scalar diagonal)
{
    if (__builtin_expect(diagonal == 0, 0)) {
        bt_note_bad_pivot(&walk->records->zero, row);
        return sum;
    }
    return divide(sum, diagonal);
}

// The processor's own prefetching loses track of rows that are taken out of order. The later row
// is taken to be as long as this one, which only matters to speed.
BT_INLINE void fetch_ahead(const route_walk *walk, int64_t length)
{
    const scalar *diagonal = diagonal_at(walk, walk->stop[BT_STOPS_AHEAD]);
    __builtin_prefetch(diagonal);
    if (length > 4) {
        __builtin_prefetch(diagonal - (length * walk->step));
        __builtin_prefetch(diagonal - ((length >> 1) * walk->step));
    }
}

// A chain's latest result stays in a register: through memory it would come a third later.
BT_INLINE void take_stop(route_walk *walk, int64_t length, bool chained)
{
    if (walk->fetches_ahead) {
        fetch_ahead(walk, length);
    }
    const bt_stop stop = *walk->stop++;
    walk->heading += 1 + length;
    const route_entry diagonal = {walk->heading, diagonal_at(walk, stop)};
    scalar sum = multiply(walk->alpha, conjugate_if(walk->conjugate_x, walk->x[stop.row]));
    if (length > 0) {
        sum = minus_early_terms(walk, diagonal, length, sum);
        sum -= chained ? multiply(route_value(walk, diagonal, -1), walk->latest)
                       : route_term(walk, diagonal, -1);
    }
    if (!walk->unit_diagonal) {
        sum = over_diagonal(walk, stop.row, sum, route_value(walk, diagonal, 0));
    }
    walk->y[stop.row] = walk->latest = sum;
}

BT_INLINE void take_run(route_walk *walk, uint32_t length)
{
    do {
        take_stop(walk, length, false);
    } while (*walk->heading == length);
}

// A switch would become an indirect jump, which is predicted worse.
BT_INLINE void take_short_run(route_walk *walk, uint32_t length)
{
    if (length > 2) {
        length == 3 ? take_run(walk, 3) : take_run(walk, 4);
    } else if (length > 0) {
        length == 1 ? take_run(walk, 1) : take_run(walk, 2);
    } else {
        take_run(walk, 0);
    }
}

BT_INLINE void take_stops(route_walk *walk)
{
    for (;;) {
        const uint32_t heading = *walk->heading;
        if (heading <= 4) {
            take_short_run(walk, heading);
        } else if (heading < BT_CHAINED) {
            take_stop(walk, heading, false);
        } else if (heading != BT_END_OF_LEG) {
            take_stop(walk, heading - BT_CHAINED, true);
        } else {
            return;
        }
    }
}

BT_INLINE route_walk open_leg(const bt_solve_call *call, int64_t instance, bt_span span)
{
    const bt_solve_args *args = &call->args;
    const bt_route *route = bt_route_of(call->plan, span);
    return (route_walk){
        .values = (const scalar *)args->values.data + (instance * args->values.batch_stride),
        .x = (const scalar *)args->x.data + (instance * args->x.batch_stride),
        .y = (scalar *)args->y.data + (instance * args->y.batch_stride),
        .alpha = read_scalar(&args->alpha),
        .records = args->records + instance,
        .conjugate_values = args->conjugate_values,
        .conjugate_x = args->conjugate_x,
        .unit_diagonal = args->unit_diagonal,
        .stop = route->stops + route->legs[span.task].stop,
        .heading = route->words + route->legs[span.task].word,
    };
}

// The assignments give the loops constants. The few instructions that these save only matter to
// real values in the cache.
BT_INLINE void walk_leg(const bt_solve_call *call, int64_t instance, bt_span span, int64_t step)
{
    route_walk walk = open_leg(call, instance, span);
    walk.step = step;
    if (sizeof(scalar) > sizeof(real) ||
        call->plan->facts.entries > CACHED_BYTES / (int64_t)sizeof(scalar)) {
        walk.fetches_ahead = true;
        take_stops(&walk);
    } else if (walk.unit_diagonal) {
        walk.unit_diagonal = true;
        take_stops(&walk);
    } else {
        walk.unit_diagonal = false;
        take_stops(&walk);
    }
}

void BT_TYPED(bt_sweep_route)(const void *context, int64_t job, bt_span span)
{
    const bt_solve_call *call = context;
    if (call->plan->mirrored) {
        walk_leg(call, job, span, -1);
    } else {
        walk_leg(call, job, span, 1);
    }
}
