// The solve for blocks and many right-hand sides, where levels are narrow. A ticket is a band: the
// consecutive slots that fill a workgroup, for a few columns. Inside it, results pass over a board.
#include "level2/gpu/block_lane.h"

template <typename T>
struct band {
    T *board;
    int64_t first_slot;
};

template <typename T, int SIDE>
BT_DEVICE int board_index(const band<T> &own, const bt_solve_work &work, const block_lane &me,
                          int32_t slot)
{
    const int column_bits = work.spread.column_lanes_log2;
    const int column = (int)low_bits(me.column, column_bits);
    return ((int)(slot - own.first_slot) << column_bits | column) * BT_ROW_LANES(SIDE);
}

// Waits for those of the round's unknowns that earlier bands solve. Returns the parcels that are
// left, whose places are then on the board.
template <typename T, int SIDE>
BT_DEVICE uint32_t import_round(lane_tiles<T, SIDE, 1> &held, const band<T> &own,
                                const bt_solve_work &work, const block_lane &me)
{
    uint32_t inside = 0;
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        if ((held.solved.due >> i & 1) && held.slot[i] >= own.first_slot) {
            inside |= 1U << i;
            held.solved.at[i] = board_index<T, SIDE>(own, work, me, held.slot[i]);
        }
    }
    held.solved.due &= ~inside;
    wait_for<by_value>(results_of<T>(work, 0), held.solved, me.slot.row);
    return inside;
}

// Returns the unknown of a lane that holds one. The rows take turns by level.
template <typename T, int SIDE>
BT_DEVICE T take_turns(T sum, lane_tiles<T, SIDE, 1> &held, const diagonal_row<T, SIDE> &diagonal,
                       const band<T> &own, const bt_solve_work &work, const block_lane &me,
                       int own_turn)
{
    const int turns = (int)wave_uniform(wave_max(own_turn)) + 1;
    const int posting_turn = holds_unknown(me) ? own_turn : -1;
    const int place = board_index<T, SIDE>(own, work, me, me.slot_index) + me.tile_row;
    const bool any_long = wave_any(has_more(held, work, me));
    uint32_t inside = import_round(held, own, work, me);
    T result = {};
    for (int next = 0; next < turns;) {
        const bool turn = next == own_turn;
        held.solved.due = turn ? inside : 0;
        wait_on_board(own.board, held.solved, me.slot.row);
        const T rest = subtract_tiles(sum, held, 0);
        if (any_long && wave_any(turn && has_more(held, work, me))) {
            if (turn) {
                sum = rest;
                fetch(held, work, me);
            }
            const uint32_t next_inside = import_round(held, own, work, me);
            inside = turn ? next_inside : inside;
            continue;
        }
        const T solved = finish_row(rest, diagonal, work.spread, me.tile_row);
        if (next == posting_turn) {
            post(own.board, place, solved);
            result = solved;
        }
        next++;
    }
    return result;
}

template <typename T, int SIDE>
BT_DEVICE void solve_rows(const bt_solve_work &work, const band<T> &own, column_group columns,
                          int64_t item)
{
    block_lane me = place_lane<SIDE, 1>(work, columns, item);
    me.first_result = (me.instance * work.columns + me.column) * work.rows;
    const int32_t level = work.layout.levels[me.slot.row];
    const T alpha = header_scalar<T>(work.scratch, BT_ALPHA);
    const T x = holds_unknown(me) ? right_hand_side<T>(work, unknown_of<SIDE>(work, me, 0)) : T{};
    const uint64_t entry = diagonal_entry(work, me);
    lane_tiles<T, SIDE, 1> held;
    fetch_first(held, work, me);
    const diagonal_row<T, SIDE> diagonal = load_diagonal<T, SIDE>(work, me, entry);
    const int64_t result = result_index<SIDE>(work, me, me.slot_index, 0) + me.tile_row;

    const T solved = take_turns(choose(holds_unknown(me), alpha * x, T{}), held, diagonal, own,
                                work, me, turn_of(me, level));
    if (holds_unknown(me)) {
        publish<by_value>(results_of<T>(work, 0), result, solved);
        write_own(element<T>(work.y, unknown_of<SIDE>(work, me, 0)), solved);
    }
}

template <typename Protocol, typename T, int SIDE>
BT_CROWDED_KERNEL((sizeof(T) > sizeof(real_of<T>) || SIDE > 4 ? 1 : 2))
solve_block_bands(bt_solve_work arguments)
{
    BT_SHARED(T, board, BT_GROUP_SIZE);
    const int wave = (int)wave_uniform(wave_id());
    for (;;) {
        const bt_solve_work &work = arguments_afresh(arguments);
        int64_t ticket = take_ticket(&work.scratch.header->ticket);
        if (ticket >= work.items) {
            return;
        }
        clear_board(board, 1);
        const column_group columns = take_column_group(work, ticket);
        const int64_t first_item = ticket * waves_per_group();
        const band<T> own = {board, first_item << work.spread.rows_log2};
        solve_rows<T, SIDE>(work, own, columns, first_item + wave);
    }
}

template <int SIDE>
static bt_kernel kernel_for()
{
    if constexpr (SIDE * sizeof(BT_VALUE) <= BT_LONGEST_BAND_LINE) {
        return BT_KERNEL_OF(solve_block_bands<by_value, BT_VALUE, SIDE>);
    } else {
        return {};
    }
}

bt_kernel BT_TYPED(bt_block_band_solve_kernel)(int block_dim)
{
#define INSTANCE(side) kernel_for<side>()
    return BT_FOR_BLOCK(block_dim, INSTANCE);
}
