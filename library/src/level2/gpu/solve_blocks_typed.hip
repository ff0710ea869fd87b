// The solve for blocks, for many right-hand sides, or both, with every hand-off in device memory.
#include "level2/gpu/block_lane.h"

// Subtracts all the tiles of the rows whose turn it is; `held` has their first ones.
template <typename Protocol, typename T, int SIDE, int COLUMNS>
BT_DEVICE void subtract_dependencies(T (&sums)[COLUMNS], lane_tiles<T, SIDE, COLUMNS> &held,
                                     const bt_solve_work &work, const block_lane &me, bool turn)
{
    for (;;) {
        const bool more = wave_any(turn && has_more(held, work, me));
        wait_for<Protocol>(results_of<T>(work, 0), held.solved, me.slot.row);
        BT_UNROLL
        for (int j = 0; j < COLUMNS; j++) {
            sums[j] = choose(turn, subtract_tiles(sums[j], held, j), sums[j]);
        }
        if (!more) {
            return;
        }
        if (turn) {
            fetch(held, work, me);
        }
    }
}

template <typename Protocol, typename T, int SIDE, int COLUMNS>
BT_DEVICE void store_solution(const T (&solved)[COLUMNS], const bt_solve_work &work,
                              const block_lane &me, bool turn)
{
    const channel<T> results = results_of<T>(work, 0);
    const int written = turn && holds_unknown(me) ? me.columns : 0;
    const bool raises = turn && me.leads && (!work.spread.whole_group || wave_id() == 0);
    const int64_t first = result_index<SIDE>(work, me, me.slot_index, me.strip) + me.tile_row;
    BT_UNROLL
    for (int j = 0; j < COLUMNS; j++) {
        if (j < written) {
            publish<Protocol>(results, first + (j << work.spread.column_lanes_log2), solved[j]);
        }
    }
    announce<Protocol>(results, flag_index<SIDE>(work, me, me.slot_index, me.strip), raises,
                       work.spread.whole_group);
    BT_UNROLL
    for (int j = 0; j < COLUMNS; j++) {
        if (j < written) {
            write_own(element<T>(work.y, unknown_of<SIDE>(work, me, j)), solved[j]);
        }
    }
}

template <typename Protocol, typename T, int SIDE, int COLUMNS>
BT_DEVICE void solve_rows(const bt_solve_work &work, int64_t item)
{
    const column_group columns = take_column_group(work, item);
    const block_lane me = place_lane<SIDE, COLUMNS>(work, columns, item);
    const int32_t level = work.layout.levels[me.slot.row];
    const T alpha = header_scalar<T>(work.scratch, BT_ALPHA);
    T sums[COLUMNS];
    BT_UNROLL
    for (int j = 0; j < COLUMNS; j++) {
        const bool present = holds_unknown(me) && j < me.columns;
        sums[j] = present ? right_hand_side<T>(work, unknown_of<SIDE>(work, me, j)) : T{};
    }
    const uint64_t entry = diagonal_entry(work, me);
    lane_tiles<T, SIDE, COLUMNS> held;
    fetch_first(held, work, me);
    const diagonal_row<T, SIDE> diagonal = load_diagonal<T, SIDE>(work, me, entry);
    BT_UNROLL
    for (int j = 0; j < COLUMNS; j++) {
        sums[j] = choose(holds_unknown(me), alpha * sums[j], T{});
    }

    // The wave's rows may lie in several levels and wait for each other, so they take turns.
    const uint32_t first_due = held.solved.due;
    const int own_turn = turn_of(me, level);
    for (int next = 0; wave_any(next <= own_turn); next++) {
        const bool turn = next == own_turn;
        held.solved.due = turn ? first_due : 0;
        subtract_dependencies<Protocol>(sums, held, work, me, turn);
        T solved[COLUMNS];
        BT_UNROLL
        for (int j = 0; j < COLUMNS; j++) {
            solved[j] = finish_row(sums[j], diagonal, work.spread, me.tile_row);
        }
        store_solution<Protocol, T, SIDE>(solved, work, me, turn);
    }
}

// As many workgroups as fit on a compute unit without a spill.
template <typename Protocol, typename T, int SIDE, int COLUMNS>
constexpr int RESIDENT = sizeof(T) > sizeof(double) ? 1
                         : SIDE == 1                ? 3 - (Protocol::has_flags || COLUMNS > 1)
                         : SIDE > 4 && (Protocol::has_flags || sizeof(T) > sizeof(real_of<T>)) ? 1
                                                                                               : 2;

template <typename Protocol, typename T, int SIDE, int COLUMNS>
BT_CROWDED_KERNEL((RESIDENT<Protocol, T, SIDE, COLUMNS>))
solve_blocks(bt_solve_work work)
{
    BT_FOR_EACH_WAVE (item, &work.scratch.header->ticket, work.items) {
        solve_rows<Protocol, T, SIDE, COLUMNS>(arguments_afresh(work), item);
    }
}

bt_kernel BT_TYPED(bt_block_solve_kernel)(bt_handoff handoff, int block_dim)
{
#define INSTANCE(side) BT_KERNEL_FOR(handoff, solve_blocks, BT_VALUE, side, 1)
    return BT_FOR_BLOCK(block_dim, INSTANCE);
}

bt_kernel BT_TYPED(bt_wide_solve_kernel)(void)
{
    return BT_KERNEL_OF(solve_blocks<by_value, BT_VALUE, 1, BT_WIDE_COLUMNS>);
}
