// Elimination with the pivots of earlier rows, in registers and by shuffles.
#pragma once

#include "precond/gpu/pivot_run.h"

// Subtracts one pivot column's multipliers, which `lane` holds, times this lane's operand. On a
// Hermitian diagonal the operand is one of the multipliers. Rows before `first_row` are spared.
template <typename T, int SIDE>
BT_DEVICE void update(panel_lane<T, SIDE> &me, bt_factor_kind kind, int lane, const T (&held)[SIDE],
                      T pivot, T operand, int first_row, bool applies)
{
    T multipliers[SIDE];
    BT_UNROLL
    for (int r = 0; r < SIDE; r++) {
        multipliers[r] = wave_read(held[r], lane);
    }
    if (me.hermitian && own_tile(me) == me.diagonal_tile) {
        operand = pick(multipliers, me.column);
    }
    operand = conjugate_if(me.hermitian, operand);
    if (kind == BT_ILDLT0) {
        operand = scale(operand, wave_read(real_part(pivot), lane));
    }
    BT_UNROLL
    for (int r = 0; r < SIDE; r++) {
        if (applies && r >= first_row) {
            me.entry[r] = add_product(me.entry[r], -multipliers[r], operand);
        }
    }
}

// Applies the columns of the run's pivot tile `p`, up to the scalar column `stop` of the row.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate_tile(panel_lane<T, SIDE> &me, pivot_run<T, SIDE, PIVOTS> &run,
                              bt_factor_kind kind, int p, T pivot, T inverse, int stop)
{
    const int side = me.form.side;
    const int own_column = own_tile(me) * side + me.column;
    const bool updated =
        (run.matched >> p & 1) || (me.hermitian && own_tile(me) == me.diagonal_tile);
    T(&operands)[SIDE] = run.operands.value[p];
    T(&held)[SIDE] = run.multipliers.value[0];
    BT_KEEP_LOOP
    for (int k = 0; k < run.operands.width; k++) {
        const int column = (run.first + p) * side + k;
        const int lane = me.first_lane + column - run.origin * side;
        if (column == own_column && column < stop) {
            BT_UNROLL
            for (int r = 0; r < SIDE; r++) {
                me.entry[r] = held[r] = divide_by(me.entry[r], pivot, inverse);
            }
            me.eliminated = true;
        }
        update(me, kind, lane & (wave_size() - 1), held, pivot, operands[0], 0,
               updated && column < smaller(stop, own_column));
        BT_UNROLL
        for (int r = 1; r < SIDE; r++) {
            operands[r - 1] = operands[r];
        }
    }
}

// The row's first scalar column with a zero pivot, among those that have arrived.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE int find_stop(const panel_lane<T, SIDE> &me, const pivot_run<T, SIDE, PIVOTS> &run,
                        bool zero, int stop)
{
    const uint64_t lanes = wave_ballot(zero) >> me.first_lane;
    if (lanes == 0 || lowest_bit(lanes) >= me.lanes) {
        return stop;
    }
    return smaller(stop, run.origin * me.form.side + lowest_bit(lanes));
}

// Polls for the whole run at once, and eliminates as far as it has arrived: little is left to do
// when the last pivot comes.
template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate_run(panel_lane<T, SIDE> &me, pivot_run<T, SIDE, PIVOTS> &run,
                             bt_factor_kind kind, int &stop)
{
    const int held = run.stands_for_pivot ? run.origin + me.seat - run.first : 0;
    for (int done = 0; done < run.count;) {
        poll<Protocol>(me.shared, run.pivot);
        poll<Protocol>(me.shared, run.operands);
        poll<Protocol>(me.shared, run.multipliers);
        receive<Protocol>(me.shared, run.pivot);
        receive<Protocol>(me.shared, run.operands);
        receive<Protocol>(me.shared, run.multipliers);
        const uint32_t late = run.operands.due | (run.pivot.due | run.multipliers.due) << held;
        if (wave_any(late >> done & 1)) {
            keep_waiting(late != 0 ? me.row_index : -1);
            continue;
        }
        const bool arrived = run.stands_for_pivot && run.pivot.due == 0;
        const bool zero = arrived && is_zero(run.pivot.value[0][0]);
        const T pivot = arrived && !zero ? run.pivot.value[0][0] : number<T>(1);
        const T inverse = reciprocal(pivot);
        stop = find_stop(me, run, zero, stop);
        BT_UNROLL
        for (int p = 0; p < PIVOTS; p++) {
            if (p == done && p < run.count && !wave_any(late >> p & 1)) {
                eliminate_tile(me, run, kind, p, pivot, inverse, stop);
                done++;
            }
        }
        if (!Protocol::has_flags && me.eliminated) {
            publish_entries<Protocol>(me); // its readers need not wait for the rest of the row
        }
    }
}

template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate(const bt_factor_work &work, panel_lane<T, SIDE> &me)
{
    const bool has_pivot_row = me.active && own_tile(me) < me.pivot_end;
    const int64_t own_pivot_block =
        has_pivot_row ? pivot_block_of(work.layout, me, own_tile(me)) : -1;
    const int end = wave_max(me.pivot_end);
    int stop = me.pivot_end * me.form.side;
    for (int first = first_pivot(work.layout, me); first < end;) {
        pivot_run<T, SIDE, PIVOTS> run;
        plan_run(run, work.layout, me, own_pivot_block, first, end);
        first += run.count;
        const bool must_pass = run.in_panel || (SIDE == 1 && me.row.length <= BT_SHORT_ROW) ||
                               (me.hermitian && own_tile(me) == me.diagonal_tile);
        if (wave_any(must_pass || run.matched != 0)) {
            eliminate_run<Protocol>(me, run, work.kind, stop);
        }
    }
    if (me.hermitian && has_pivot_row && !me.eliminated) {
        load_entries(me); // the row stopped before this column, which keeps its original values
    }
}
