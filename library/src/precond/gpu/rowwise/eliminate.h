// Elimination with the pivots of earlier rows, in registers and by shuffles.
#pragma once

#include "precond/gpu/rowwise/pivot_window.h"

// What a wave has received, where every lane of a tile can read it, and with a run-time index.
template <typename T>
struct staged_window {
    T *operands; // a line of BT_GROUP_SIZE for each of the window's scalar columns
    divisor<T> *divisors;
    divisor<T> own_divisor;
};

template <typename T, int SIDE, int PIVOTS>
BT_DEVICE staged_window<T> stage_window(const panel_lane<T, SIDE> &me,
                                        const pivot_window<T, SIDE, PIVOTS> &window, T pivot)
{
    // The last tile's unused columns reach past the end.
    BT_SHARED(T, operands, PIVOTS * SIDE * BT_GROUP_SIZE + SIDE);
    BT_SHARED(divisor<T>, divisors, SIDE > 1 ? BT_GROUP_SIZE : 1);
    wave_barrier(); // the last round's have been read
    BT_UNROLL
    for (int p = 0; p < PIVOTS; p++) {
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            operands[(p * SIDE + k) * BT_GROUP_SIZE + thread_id()] =
                conjugate_if(me.hermitian, window.operands.value[p][k]);
        }
    }
    const divisor<T> by = make_divisor(pivot);
    if (SIDE > 1) {
        divisors[thread_id()] = by;
        wave_barrier();
    }
    return {operands, divisors, by};
}

// Applies column `k` of the window's pivot tile `p`. The lanes that stand for the tile turn it into
// multipliers, and pass each on along its scalar row.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate_column(panel_lane<T, SIDE> &me,
                                const pivot_window<T, SIDE, PIVOTS> &window,
                                const staged_window<T> &staged, int p, int k, bool live)
{
    const int tile = window.first + p;
    const int tile_lane = me.first_lane + (tile - window.origin) * me.form.side;
    const int pivot_lane = (tile_lane + k) & (wave_size() - 1);
    const bool own = tile == own_tile(me);
    const bool on_diagonal = me.hermitian && own_tile(me) == me.diagonal_tile;
    T *operands = staged.operands + (p * SIDE + k) * BT_GROUP_SIZE + thread_id() - me.index;
    divisor<T> by = staged.own_divisor;
    if (SIDE > 1) {
        by = staged.divisors[thread_id() - lane_id() + pivot_lane];
    }
    const T quotient =
        divide(choose(window.in_panel, me.entry[k], window.multipliers.value[0][k]), by);
    T multiplier = wave_read(quotient, (tile_lane + me.index) & (wave_size() - 1));
    me.entry[k] = choose(own && live, quotient, me.entry[k]);
    // On a Hermitian diagonal the operands are the multipliers themselves.
    const T mirrored = conjugate_if(true, multiplier);
    if (SIDE > 1) {
        if (on_diagonal) {
            operands[me.index] = mirrored;
        }
        wave_barrier();
    }
    if (me.kind == BT_ILDLT0) {
        multiplier = scale(multiplier, wave_read(real_part(window.pivot.value[0][0]), pivot_lane));
    }
    const bool applies = live && (window.updated >> p & 1);
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        const T operand = choose(SIDE == 1 && on_diagonal, mirrored, operands[c]);
        if (applies && (c > k || !own)) {
            me.entry[c] = add_product(me.entry[c], -multiplier, operand);
        }
    }
}

// Applies nothing from the row's scalar column `stop` on.
template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate_tile(panel_lane<T, SIDE> &me, const pivot_window<T, SIDE, PIVOTS> &window,
                              const staged_window<T> &staged, int p, int stop)
{
    const int first_column = (window.first + p) * me.form.side;
    BT_UNROLL
    for (int k = 0; k < SIDE; k++) {
        if (SIDE < BT_LARGEST_TILE || k < afresh(window.operands.width)) {
            eliminate_column(me, window, staged, p, k, first_column + k < afresh(stop));
        }
    }
    if (window.first + p == own_tile(me) && first_column < stop) {
        me.progress |= ELIMINATED;
        if (!Protocol::has_flags) {
            publish_entries<Protocol>(me); // its readers need not wait for the rest of the row
        }
    }
}

// The row's first scalar column with a zero pivot, among those that have arrived.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE int find_stop(const panel_lane<T, SIDE> &me, const pivot_window<T, SIDE, PIVOTS> &window,
                        bool zero, int stop)
{
    const uint64_t lanes = wave_ballot(zero) >> me.first_lane;
    if (lanes == 0 || lowest_bit(lanes) >= me.lanes) {
        return stop;
    }
    return smaller(stop, window.origin * me.form.side + lowest_bit(lanes));
}

// Polls for the whole window at once, and eliminates as far as it has arrived: little is left to do
// when the last pivot comes.
template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate_window(panel_lane<T, SIDE> &me, pivot_window<T, SIDE, PIVOTS> &window,
                                int &stop)
{
    const int held = window.stands_for_pivot ? window.origin + me.tile_in_panel - window.first : 0;
    for (int done = 0; done < window.count;) {
        poll<Protocol>(me.shared, window.pivot);
        poll<Protocol>(me.shared, window.operands);
        poll<Protocol>(me.shared, window.multipliers);
        receive<Protocol>(me.shared, window.pivot);
        receive<Protocol>(me.shared, window.operands);
        receive<Protocol>(me.shared, window.multipliers);
        const uint32_t late = window.operands.due | (window.pivot.due | window.multipliers.due)
                                                        << held;
        int ready = window.count;
        if (wave_any(late != 0)) {
            for (ready = done; !wave_any(late >> ready & 1);) {
                ready++;
            }
            if (ready == done) {
                keep_waiting(late != 0 ? me.row_index : -1);
                continue;
            }
        }
        const T pivot = window.pivot.value[0][0];
        const bool arrived =
            window.stands_for_pivot && me.index < window.operands.width && window.pivot.due == 0;
        const bool zero = arrived && is_zero(pivot);
        // An earlier panel's multipliers come divided.
        const staged_window<T> staged = stage_window(
            me, window, choose(window.in_panel && arrived && !zero, pivot, number<T>(1)));
        stop = find_stop(me, window, zero, stop);
        BT_KEEP_LOOP
        for (; done < ready; done++) {
            eliminate_tile<Protocol>(me, window, staged, done, stop);
        }
    }
}

template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate(const bt_rowwise_work &work, panel_lane<T, SIDE> &me)
{
    const bool has_pivot_row = me.has_tile && own_tile(me) < me.pivot_end;
    const int64_t own_pivot_block =
        has_pivot_row ? pivot_block_of(work.plan, me, own_tile(me)) : -1;
    const int end = (int)wave_uniform(wave_max(me.pivot_end));
    int stop = me.pivot_end * me.form.side;
    int from_end = 0;
    for (int first = first_pivot(work.plan, me); first < end;) {
        pivot_window<T, SIDE, PIVOTS> window;
        plan_window(window, work.plan, me, own_pivot_block, first, end, from_end);
        from_end = SIDE == 1 ? from_end : 0; // blocks have no register to spare
        first += window.count;
        const bool may_stop = SIDE == 1 && me.row.length <= BT_SHORT_ROW;
        if (wave_any(window.in_panel || may_stop || window.updated != 0)) {
            eliminate_window<Protocol>(me, window, stop);
        }
    }
    if (me.hermitian && me.active && has_pivot_row && !(me.progress & ELIMINATED)) {
        load_entries(me); // the row stopped before this tile, which keeps its original values
    }
}
