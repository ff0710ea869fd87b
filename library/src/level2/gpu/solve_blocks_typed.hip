// The solve for blocks, for many right-hand sides, or both.
#include "level2/gpu/block_band.h"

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
            write_solution(work, unknown_of<SIDE>(work, me, j), solved[j]);
        }
    }
}

// With BANDS, `own` is the ticket's band.
template <typename Protocol, typename T, int SIDE, int COLUMNS, bool BANDS>
BT_DEVICE void solve_rows(const bt_solve_work &work, column_group columns, int64_t item,
                          const band<T> &own)
{
    block_lane me = place_lane<SIDE, COLUMNS>(work, columns, item);
    if (BANDS) { // each column's results lie together, since it is a chain of bands of its own
        me.first_result = (me.instance * work.columns + me.column) * work.rows;
    }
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
    const int own_turn = turn_of(me, level);
    if constexpr (BANDS) {
        const int64_t result = result_index<SIDE>(work, me, me.slot_index, 0) + me.tile_row;
        const T solved = take_turns_in_band(sums[0], held, diagonal, own, work, me, own_turn);
        if (holds_unknown(me)) {
            publish<Protocol>(results_of<T>(work, 0), result, solved);
            write_solution(work, unknown_of<SIDE>(work, me, 0), solved);
        }
        return;
    }
    const uint32_t first_due = held.solved.due;
    for (int next = 0; wave_any(next <= own_turn); next++) {
        const bool turn = next == own_turn;
        held.solved.due = turn ? first_due : 0;
        subtract_dependencies<Protocol>(sums, held, work, me, turn);
        T solved[COLUMNS];
        BT_UNROLL
        for (int j = 0; j < COLUMNS; j++) {
            solved[j] = finish_row(sums[j], diagonal, work.spread);
        }
        store_solution<Protocol, T, SIDE>(solved, work, me, turn);
    }
}

// As many workgroups as fit on a compute unit without a spill.
template <typename Protocol, typename T, int SIDE, int COLUMNS, bool BANDS>
static constexpr int resident_groups()
{
    constexpr bool is_complex = sizeof(T) > sizeof(real_of<T>);
    if (BANDS) {
        return is_complex || SIDE > 4 ? 1 : 2;
    }
    if (sizeof(T) > sizeof(double)) {
        return 1;
    }
    if (SIDE == 1) {
        return Protocol::has_flags || COLUMNS > 1 ? 2 : 3;
    }
    return SIDE > 4 && (Protocol::has_flags || is_complex) ? 1 : 2;
}

template <typename Protocol, typename T, int SIDE, int COLUMNS, bool BANDS>
constexpr int RESIDENT = resident_groups<Protocol, T, SIDE, COLUMNS, BANDS>();

template <typename Protocol, typename T, int SIDE, int COLUMNS, bool BANDS>
BT_CROWDED_KERNEL((RESIDENT<Protocol, T, SIDE, COLUMNS, BANDS>))
solve_blocks(bt_solve_work arguments)
{
    if constexpr (BANDS) {
        BT_SHARED(T, shared, BT_GROUP_SIZE);
        const int wave = (int)wave_uniform(wave_id());
        for (;;) {
            const bt_solve_work &work = arguments_afresh(arguments);
            int64_t ticket = take_ticket(&work.scratch.header->ticket);
            if (ticket >= work.tickets) {
                return;
            }
            clear_shared_channel(shared, 1);
            const column_group columns = take_column_group(work, ticket);
            const int64_t first_item = ticket * waves_per_group();
            solve_rows<Protocol, T, SIDE, COLUMNS, BANDS>(
                work, columns, first_item + wave, {shared, first_item << work.spread.rows_log2});
        }
    } else {
        BT_FOR_EACH_WAVE (taken, &arguments.scratch.header->ticket, arguments.waves) {
            const bt_solve_work &work = arguments_afresh(arguments);
            int64_t item = taken;
            const column_group columns = take_column_group(work, item);
            solve_rows<Protocol, T, SIDE, COLUMNS, BANDS>(work, columns, item, {});
        }
    }
}

template <int SIDE>
static bt_kernel kernel_for(bt_kernel_kind kind, bt_handoff handoff)
{
    if constexpr (SIDE * sizeof(BT_VALUE) <= BT_LONGEST_BAND_LINE) {
        if (kind == BT_KERNEL_BLOCK_BANDS) {
            return BT_KERNEL_OF(solve_blocks<by_value, BT_VALUE, SIDE, 1, true>);
        }
    }
    return BT_KERNEL_FOR(handoff, solve_blocks, BT_VALUE, SIDE, 1, false);
}

bt_kernel BT_TYPED(bt_block_solve_kernel)(bt_kernel_kind kind, bt_handoff handoff, int block_dim)
{
    if (kind == BT_KERNEL_WIDE_SLICES) {
        return BT_KERNEL_OF(solve_blocks<by_value, BT_VALUE, 1, BT_WIDE_COLUMNS, false>);
    }
#define INSTANCE(side) kernel_for<side>(kind, handoff)
    return BT_FOR_BLOCK(block_dim, INSTANCE);
}
