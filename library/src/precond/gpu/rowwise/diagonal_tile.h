// A strip's own pivots, and what they do to the tiles on their right.
#pragma once

#include "precond/gpu/pivot.h"
#include "precond/gpu/rowwise/eliminate.h"

template <typename T, int SIDE>
BT_DEVICE void record_pivot(const bt_rowwise_work &work, const panel_lane<T, SIDE> &me, T left)
{
    const T pivot = pick(me.entry, me.index);
    if (work.call.diagonal != nullptr) {
        const int64_t row = ((int64_t)me.instance * work.call.rows + me.row_index) * me.form.dim +
                            me.strip * SIDE + me.index;
        static_cast<real_of<T> *>(work.call.diagonal)[row] = real_part(pivot);
    }
    record_bad_pivot(work.call, me.instance, me.row_index, left, pivot);
}

// Where the diagonal tile is in an earlier panel, ILU0 still needs its multipliers.
template <typename Protocol, typename T, int SIDE>
BT_DEVICE void await_diagonal_tile(const panel_lane<T, SIDE> &me, inbox<T, 1, SIDE> &multipliers)
{
    const int width = extent(me.form, me.strip);
    const tile_at tile = {diagonal_of(me.row), me.strip, me.strip};
    open_inbox(multipliers, me.form.column_stride, width);
    expect(multipliers, 0,
           SIDE > 1 && !me.hermitian && me.diagonal_tile < me.first_tile && me.tile_in_panel == 0 &&
               me.index < width,
           value_index(me.form, tile, me.index, 0), flag_index(me.form, tile));
    if (SIDE > 1 && wave_any(multipliers.due != 0)) {
        wait_for<Protocol>(me.shared, multipliers, me.row_index);
    }
}

// Takes the strip's row `k`, times each later row's multiplier, from those rows, in the diagonal
// tile and on its right. `column` is the lane's entry in the pivot's column.
template <typename T, int SIDE>
BT_DEVICE void eliminate_below(panel_lane<T, SIDE> &me, int k, T column)
{
    const int diagonal_in_panel =
        smaller(larger(me.diagonal_tile - me.first_tile, 0), me.tile_count);
    const int diagonal_lane = me.first_lane + diagonal_in_panel * me.form.side;
    const int tile_lane = lane_id() - me.index;
    const int last_lane = wave_size() - 1;
    const bool on_diagonal = me.active && own_tile(me) == me.diagonal_tile;
    const T pivot = wave_read(column, (diagonal_lane + k) & last_lane);
    // An earlier panel's multipliers come divided.
    const divisor<T> by = make_divisor(choose(on_diagonal && !is_zero(pivot), pivot, number<T>(1)));
    column = divide(column, by);
    T multiplier = wave_read(column, (diagonal_lane + me.index) & last_lane);
    if (me.kind == BT_ILDLT0) {
        multiplier = scale(multiplier, real_part(pivot));
    }
    const bool spared = me.index <= k || own_tile(me) < me.diagonal_tile;
    const int pivot_column = spared ? SIDE : on_diagonal ? k : -1;
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        const T operand = wave_read(choose(me.hermitian, column, me.entry[c]),
                                    (tile_lane + (me.hermitian ? c : k)) & last_lane);
        if (c > pivot_column) {
            me.entry[c] =
                add_product(me.entry[c], -multiplier, conjugate_if(me.hermitian, operand));
        }
        me.entry[c] = choose(c == pivot_column, column, me.entry[c]);
    }
}

// Factorizes the diagonal tile and applies it to the tiles on its right. On the diagonal's own
// lanes, returns what elimination left of the pivot. `imaginary` is its original imaginary part.
template <typename Protocol, typename T, int SIDE>
BT_DEVICE T factor_diagonal_tile(const bt_rowwise_work &work, panel_lane<T, SIDE> &me,
                                 real_of<T> imaginary)
{
    if (SIDE > 1 && !wave_any(me.has_tile && own_tile(me) >= me.diagonal_tile)) {
        return {};
    }
    inbox<T, 1, SIDE> earlier;
    await_diagonal_tile<Protocol>(me, earlier);
    const int width = extent(me.form, me.strip);
    const bool on_diagonal = me.active && own_tile(me) == me.diagonal_tile;
    T(&columns)[SIDE] = earlier.value[0];
    T left = {};
    T pivot = {};
    BT_KEEP_LOOP
    for (int k = 0; k < width; k++) {
        T column =
            SIDE > 1 && me.diagonal_tile < me.first_tile ? pick(columns, k) : pick(me.entry, k);
        if (on_diagonal && me.index == k) {
            // Rounding leaves a trace in the imaginary part, which a Hermitian update lacks.
            left = choose(me.hermitian, number<T>(real_part(column), imaginary), column);
            pivot = column = finish_pivot(work.call, work.call.kind, left);
        }
        if (k + 1 < width) {
            eliminate_below(me, k, column);
        }
    }
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        me.entry[c] = choose(on_diagonal && c == me.index, pivot, me.entry[c]);
    }
    return left;
}
