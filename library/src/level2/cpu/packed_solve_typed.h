// The commonest solve, of one contiguous vector, with packed rows. A row meets its terms exactly as
// in solve_typed.h, so either gives the same bits.
#pragma once

#include "common/cpu/scalar.h"
#include "level2/cpu/solve_steps.h"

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
    int64_t step;             // from a value to the next towards the diagonal
    const bt_packed_row *row; // the next to solve
    const uint32_t *word;     // which holds its length
    scalar latest;            // result
} packed_walk;

// A place in a row, from which its entries are reached by offsets. At the diagonal, `need` points
// just past the row's last need.
typedef struct {
    const uint32_t *need;
    const scalar *value;
} packed_entry;

BT_INLINE const scalar *diagonal_at(const packed_walk *walk, bt_packed_row packed)
{
    return walk->values - 1 + packed.past_diagonal;
}

BT_INLINE scalar packed_value(const packed_walk *walk, packed_entry entry, int64_t offset)
{
    return conjugate_if(walk->conjugate_values, entry.value[offset * walk->step]);
}

BT_INLINE scalar packed_term(const packed_walk *walk, packed_entry entry, int64_t offset)
{
    return multiply(packed_value(walk, entry, offset), walk->y[entry.need[offset]]);
}

// sum minus the row's terms, but for the last one before the diagonal
BT_INLINE scalar minus_early_terms(const packed_walk *walk, packed_entry diagonal, int64_t length,
                                   scalar sum)
{
    packed_entry next = {diagonal.need - length, diagonal.value - (length * walk->step)};
    for (; length > 4; length -= 4, next.need += 4, next.value += 4 * walk->step) {
        sum -= (packed_term(walk, next, 0) + packed_term(walk, next, 1)) +
               (packed_term(walk, next, 2) + packed_term(walk, next, 3));
    }
    if (length > 2) {
        if (length > 3) {
            sum -= packed_term(walk, diagonal, -4);
        }
        sum -= packed_term(walk, diagonal, -3);
    }
    return length > 1 ? sum - packed_term(walk, diagonal, -2) : sum;
}

// A zero is reported, and counts as 1.
BT_INLINE scalar over_diagonal(const packed_walk *walk, int64_t row, scalar sum, scalar diagonal)
{
    if (__builtin_expect(diagonal == 0, 0)) {
        bt_note_bad_pivot(&walk->records->zero, row);
        return sum;
    }
    return divide(sum, diagonal);
}

// The processor's own prefetching loses track of rows that are taken out of order. The later row
// is taken to be as long as this one, which only matters to speed.
BT_INLINE void fetch_ahead(const packed_walk *walk, int64_t length)
{
    const scalar *diagonal = diagonal_at(walk, walk->row[BT_ROWS_AHEAD]);
    __builtin_prefetch(diagonal);
    if (length > 4) {
        __builtin_prefetch(diagonal - (length * walk->step));
        __builtin_prefetch(diagonal - ((length >> 1) * walk->step));
    }
}

// A chain's latest result stays in a register: through a store and a load it would come a third
// later.
BT_INLINE void solve_row(packed_walk *walk, int64_t length, bool chained)
{
    if (walk->fetches_ahead) {
        fetch_ahead(walk, length);
    }
    const bt_packed_row packed = *walk->row++;
    walk->word += 1 + length;
    const packed_entry diagonal = {walk->word, diagonal_at(walk, packed)};
    scalar sum = multiply(walk->alpha, conjugate_if(walk->conjugate_x, walk->x[packed.row]));
    if (length > 0) {
        sum = minus_early_terms(walk, diagonal, length, sum);
        sum -= chained ? multiply(packed_value(walk, diagonal, -1), walk->latest)
                       : packed_term(walk, diagonal, -1);
    }
    if (!walk->unit_diagonal) {
        sum = over_diagonal(walk, packed.row, sum, packed_value(walk, diagonal, 0));
    }
    walk->y[packed.row] = walk->latest = sum;
}

BT_INLINE void solve_length_group(packed_walk *walk, uint32_t length)
{
    do {
        solve_row(walk, length, false);
    } while (*walk->word == length);
}

// A switch would become an indirect jump, which is predicted worse.
BT_INLINE void solve_short_rows(packed_walk *walk, uint32_t length)
{
    if (length > 2) {
        length == 3 ? solve_length_group(walk, 3) : solve_length_group(walk, 4);
    } else if (length > 0) {
        length == 1 ? solve_length_group(walk, 1) : solve_length_group(walk, 2);
    } else {
        solve_length_group(walk, 0);
    }
}

BT_INLINE void solve_rows(packed_walk *walk)
{
    for (;;) {
        const uint32_t word = *walk->word;
        if (word <= 4) {
            solve_short_rows(walk, word);
        } else if (word < BT_CHAINED) {
            solve_row(walk, word, false);
        } else if (word != BT_END_OF_SEGMENT) {
            solve_row(walk, word - BT_CHAINED, true);
        } else {
            return;
        }
    }
}

BT_INLINE packed_walk open_segment(const bt_cpu_solve *solve, int64_t instance, bt_row_span span)
{
    const bt_solve_args *args = &solve->args;
    const bt_packed_rows *packed = bt_packed_rows_of(solve->plan, span);
    return (packed_walk){
        .values = (const scalar *)args->values.data + (instance * args->values.batch_stride),
        .x = (const scalar *)args->x.data + (instance * args->x.batch_stride),
        .y = (scalar *)args->y.data + (instance * args->y.batch_stride),
        .alpha = from_fetched(&args->alpha),
        .records = args->records + instance,
        .conjugate_values = args->conjugate_values,
        .conjugate_x = args->conjugate_x,
        .unit_diagonal = args->unit_diagonal,
        .row = packed->rows + packed->segments[span.task].first_row,
        .word = packed->words + packed->segments[span.task].first_word,
    };
}

// Each branch gets its own copy of the loops, in which the assigned members are constants. The few
// instructions that a constant `unit_diagonal` saves only matter to real values in the cache.
BT_INLINE void solve_segment(const bt_cpu_solve *solve, int64_t instance, bt_row_span span,
                             int64_t step)
{
    packed_walk walk = open_segment(solve, instance, span);
    walk.step = step;
    if (sizeof(scalar) > sizeof(real) ||
        solve->plan->facts.entries > CACHED_BYTES / (int64_t)sizeof(scalar)) {
        walk.fetches_ahead = true;
        solve_rows(&walk);
    } else if (walk.unit_diagonal) {
        walk.unit_diagonal = true;
        solve_rows(&walk);
    } else {
        walk.unit_diagonal = false;
        solve_rows(&walk);
    }
}

void BT_INSTANCE(bt_solve_packed_rows)(const void *context, int64_t batch_item, bt_row_span span)
{
    const bt_cpu_solve *solve = context;
    if (solve->plan->mirrored) {
        solve_segment(solve, batch_item, span, -1);
    } else {
        solve_segment(solve, batch_item, span, 1);
    }
}
