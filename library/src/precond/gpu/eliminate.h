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

// Applies the run's scalar columns in [from, to), counted from its first, but none from the row's
// column `stop` on. A lane's entries are final when its column's turn comes, and `by` is 1 for
// multipliers that an earlier panel has divided already.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE void eliminate_columns(panel_lane<T, SIDE> &me, const pivot_run<T, SIDE, PIVOTS> &run,
                                 bt_factor_kind kind, const divisor<T> &by, int from, int to,
                                 int stop)
{
    // Shared memory, unlike registers, takes a run-time index, which keeps this loop small.
    BT_SHARED(T, all_operands, PIVOTS * SIDE * BT_GROUP_SIZE);
    T *operands = all_operands + thread_id();
    const int side = me.form.side;
    BT_UNROLL
    for (int p = 0; p < PIVOTS; p++) {
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            operands[(p * side + k) * BT_GROUP_SIZE] = run.operands.value[p][k];
        }
    }
    const int own_column = (own_tile(me) - run.first) * side + me.column;
    stop -= run.first * side;
    const int first_lane = me.first_lane + (run.first - run.origin) * side;
    const uint32_t updated =
        run.updated & low_bits(~0U, larger(smaller(smaller(own_column, stop), 31), 0));
    BT_KEEP_LOOP
    for (int column = from; column < to; column++) {
        T held[SIDE];
        BT_UNROLL
        for (int r = 0; r < SIDE; r++) {
            held[r] = divide(choose(run.in_panel, me.entry[r], run.multipliers.value[0][r]), by);
        }
        update(me, kind, (first_lane + column) & (wave_size() - 1), held, run.pivot.value[0][0],
               operands[column * BT_GROUP_SIZE], 0, updated >> column & 1);
    }
    if (run.in_panel && own_column >= from && own_column < smaller(to, stop)) {
        BT_UNROLL
        for (int r = 0; r < SIDE; r++) {
            me.entry[r] = divide(me.entry[r], by);
        }
        me.eliminated = true;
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
        int ready = run.count;
        if (wave_any(late != 0)) {
            for (ready = done; !wave_any(late >> ready & 1);) {
                ready++;
            }
            if (ready == done) {
                keep_waiting(late != 0 ? me.row_index : -1);
                continue;
            }
        }
        const T pivot = run.pivot.value[0][0];
        const bool arrived = run.stands_for_pivot && run.pivot.due == 0;
        const bool zero = arrived && is_zero(pivot);
        const divisor<T> by = make_divisor(run.in_panel && arrived && !zero ? pivot : number<T>(1));
        stop = find_stop(me, run, zero, stop);
        eliminate_columns(me, run, kind, by, done * me.form.side,
                          (ready - 1) * me.form.side + run.operands.width, stop);
        done = ready;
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
        const bool may_stop = SIDE == 1 && me.row.length <= BT_SHORT_ROW;
        if (wave_any(run.in_panel || may_stop || run.updated != 0)) {
            eliminate_run<Protocol>(me, run, work.kind, stop);
        }
    }
    if (me.hermitian && has_pivot_row && !me.eliminated) {
        load_entries(me); // the row stopped before this column, which keeps its original values
    }
}
