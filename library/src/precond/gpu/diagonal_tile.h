// A strip's own pivots: finishing them, boosting them and recording the bad ones.
#pragma once

#include "precond/gpu/eliminate.h"

template <typename T>
BT_DEVICE T header_scalar(const bt_factor_work &work, int which)
{
    const double *parts = work.scratch.header->scalars[which];
    return number<T>(parts[0], parts[1]);
}

// A small pivot gets the boost value's size, and keeps its own sign or phase.
template <typename T>
BT_DEVICE T boosted(const bt_factor_work &work, T pivot)
{
    const real_of<T> size = modulus(pivot);
    if (!(size <= header_scalar<double>(work, BT_BOOST_TOLERANCE))) {
        return pivot;
    }
    const T phase = size == 0 ? number<T>(1) : divide(pivot, make_divisor(number<T>(size)));
    return scale(phase, modulus(header_scalar<T>(work, BT_BOOST_VALUE)));
}

// What the diagonal holds in the end, from what elimination left of it.
template <typename T>
BT_DEVICE T finish_pivot(const bt_factor_work &work, T left)
{
    if (work.kind == BT_IC0) {
        const real_of<T> size = imaginary_part(left) == 0 ? fabs(real_part(left)) : modulus(left);
        return number<T>(sqrt(size));
    }
    return work.boost ? boosted(work, left) : left;
}

template <typename T, int SIDE>
BT_DEVICE void record_pivot(const bt_factor_work &work, const panel_lane<T, SIDE> &me, T left)
{
    const T pivot = pick(me.entry, me.column);
    if (work.diagonal != nullptr) {
        const int64_t row = ((int64_t)me.instance * work.rows + me.row_index) * me.form.dim +
                            me.strip * SIDE + me.column;
        static_cast<real_of<T> *>(work.diagonal)[row] = real_part(pivot);
    }
    if (work.kind == BT_ILU0 && work.boost) {
        return;
    }
    const double tolerance = header_scalar<double>(work, BT_NEAR_TOLERANCE);
    const bool near_zero =
        work.kind == BT_IC0 ? imaginary_part(left) == 0 && real_part(left) <= tolerance * tolerance
                            : modulus(left) <= tolerance;
    if (near_zero) {
        device_min(&work.pivots[me.instance].near_zero, (uint32_t)me.row_index);
    }
    if (is_zero(pivot)) {
        device_min(&work.pivots[me.instance].zero, (uint32_t)me.row_index);
    }
}

// Where the diagonal tile is in an earlier panel, ILU0 still needs its multipliers.
template <typename Protocol, typename T, int SIDE>
BT_DEVICE void await_diagonal_tile(const panel_lane<T, SIDE> &me, inbox<T, 1, SIDE> &multipliers)
{
    const int width = extent(me.form, me.strip);
    const tile_at tile = {diagonal_of(me.row), me.strip, me.strip};
    open_inbox(multipliers, me.form.row_stride, width);
    expect(multipliers, 0,
           SIDE > 1 && !me.hermitian && me.diagonal_tile < me.first_tile && me.seat == 0 &&
               me.column < width,
           value_index(me.form, tile, 0, me.column), flag_index(me.form, tile));
    if (SIDE > 1 && wave_any(multipliers.due != 0)) {
        wait_for<Protocol>(me.shared, multipliers, me.row_index);
    }
}

// Factorizes the diagonal tile and applies it to the tiles on its right. On the diagonal's own
// lanes, returns what elimination left of the pivot. `imaginary` is its original imaginary part.
template <typename Protocol, typename T, int SIDE>
BT_DEVICE T factor_diagonal_tile(const bt_factor_work &work, panel_lane<T, SIDE> &me,
                                 real_of<T> imaginary)
{
    inbox<T, 1, SIDE> multipliers;
    await_diagonal_tile<Protocol>(me, multipliers);
    T(&held)[SIDE] = multipliers.value[0];
    const int width = extent(me.form, me.strip);
    const bool on_diagonal = me.active && own_tile(me) == me.diagonal_tile;
    const int seat = smaller(larger(me.diagonal_tile - me.first_tile, 0), me.tile_count);
    T left = {};
    T pivot = {};
    BT_KEEP_LOOP
    for (int k = 0; k < width; k++) {
        if (on_diagonal && me.column == k) {
            left = pick(me.entry, k);
            // Rounding leaves a trace in the imaginary part, which a Hermitian update lacks.
            left = me.hermitian ? number<T>(real_part(left), imaginary) : left;
            pivot = finish_pivot(work, left);
            const divisor<T> by = make_divisor(is_zero(pivot) ? number<T>(1) : pivot);
            BT_UNROLL
            for (int r = 0; r < SIDE; r++) {
                const T below = r > 0 ? divide(me.entry[r], by) : T{};
                me.entry[r] = held[r] = choose(r > k, below, choose(r == k, pivot, me.entry[r]));
            }
        }
        if (k + 1 < width) {
            const int lane = me.first_lane + seat * me.form.side + k;
            const bool right = own_tile(me) > me.diagonal_tile || (on_diagonal && me.column > k);
            update(me, work.kind, lane & (wave_size() - 1), held, pivot, pick(me.entry, k), k + 1,
                   right);
        }
    }
    return left;
}
