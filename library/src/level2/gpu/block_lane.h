// A lane of the solves for blocks and many right-hand sides. It holds one row of a few tiles. Each
// dependency is staged in registers once, so no protocol re-reads it.
#pragma once

#include "level2/gpu/solve_row.h"

// Where a lane stands. Inside a block, indices run in the order of the solve: from the last row
// and column for an upper triangle.
struct block_lane {
    bt_slot_row slot;
    int64_t instance;
    int64_t first_result; // of this instance and column, in block rows
    int32_t slot_index;
    int32_t column; // the lane's first; its others follow at the distance of the column lanes
    int columns;
    int32_t flag_group;
    int strip;
    int tile_row;
    int lane_in_row; // among the lanes that share the row's dependencies
    bool has_row;
    bool leads;  // is its block row's first lane
    bool active; // has a scalar row and a column
};

template <int SIDE>
BT_DEVICE int strips_of(const bt_solve_work &work)
{
    return SIDE == BT_LARGEST_TILE ? work.block.strips : 1;
}

template <int SIDE>
BT_DEVICE int block_dim_of(const bt_solve_work &work)
{
    return SIDE < BT_LARGEST_TILE ? SIDE : work.block.dim;
}

BT_DEVICE int take_bits(int &number, int count)
{
    const int bits = number & ((1 << count) - 1);
    number >>= count;
    return bits;
}

struct column_group {
    int64_t instance;
    int32_t index;
};

BT_DEVICE column_group take_column_group(const bt_solve_work &work, int64_t &item)
{
    const int32_t index = (int32_t)take_digit(item, work.spread.column_groups);
    return {take_digit(item, work.batch), index};
}

// `item` counts the waves that take the strips and rows of one column group.
template <int SIDE, int COLUMNS>
BT_DEVICE block_lane place_lane(const bt_solve_work &work, column_group columns, int64_t item)
{
    const bt_wave_spread &spread = work.spread;
    const int32_t group = columns.index;
    block_lane me;
    me.instance = columns.instance;
    me.strip = (int)take_digit(item, strips_of<SIDE>(work));
    me.flag_group = spread.whole_group ? group / waves_per_group() : group;
    me.tile_row = lane_id() % BT_ROW_LANES(SIDE);
    int rest = lane_id() / BT_ROW_LANES(SIDE);
    me.column =
        (group << spread.column_lanes_log2) * COLUMNS + take_bits(rest, spread.column_lanes_log2);
    const int later_columns = larger(work.columns - 1 - me.column, 0) >> spread.column_lanes_log2;
    me.columns = smaller(1 + later_columns, COLUMNS);
    me.first_result = me.instance * work.rows * work.columns + me.column;
    me.lane_in_row = take_bits(rest, spread.entry_lanes_log2);
    const int64_t slot = (item << spread.rows_log2) + rest;
    me.has_row = slot < work.rows;
    me.leads = me.has_row && lane_id() == (rest * BT_ROW_LANES(SIDE)) << (spread.column_lanes_log2 +
                                                                          spread.entry_lanes_log2);
    me.slot_index = (int32_t)slot;
    me.slot = me.has_row ? work.layout.slots[slot] : bt_slot_row{};
    me.active = me.has_row && me.column < work.columns && me.tile_row < SIDE &&
                me.strip * SIDE + me.tile_row < block_dim_of<SIDE>(work);
    return me;
}

template <int SIDE>
BT_DEVICE int64_t result_index(const bt_solve_work &work, const block_lane &me, int64_t slot,
                               int strip)
{
    return (me.first_result + slot * work.spread.slot_stride) * block_dim_of<SIDE>(work) +
           (int64_t)strip * SIDE;
}

template <int SIDE>
BT_DEVICE int64_t flag_index(const bt_solve_work &work, const block_lane &me, int64_t slot,
                             int strip)
{
    const int32_t groups = work.spread.column_groups;
    const int32_t flags = work.spread.whole_group ? groups / waves_per_group() : groups;
    return ((me.instance * work.rows + slot) * strips_of<SIDE>(work) + strip) * flags +
           me.flag_group;
}

// The value in this lane's row of a block.
template <typename T, int SIDE>
BT_DEVICE T block_value(const bt_solve_work &work, const block_lane &me, uint64_t entry, int column)
{
    const int64_t size = (int64_t)block_dim_of<SIDE>(work) * block_dim_of<SIDE>(work);
    const int64_t inside = (int64_t)(me.strip * SIDE + me.tile_row) * work.block.row_stride +
                           (int64_t)column * work.block.column_stride;
    const int64_t offset = SIDE == 1 ? 0 : work.upper ? size - 1 - inside : inside;
    return matrix_value<T>(work, me.instance, position_in(work, entry) * size + offset);
}

// Double complex tiles take twice the registers.
template <typename T, int SIDE>
constexpr int TILES = sizeof(T) > sizeof(double) ? (BT_TILES_PER_LANE(SIDE) + 1) / 2
                                                 : BT_TILES_PER_LANE(SIDE);

// The tiles that one lane holds at once, and for each a parcel of unknowns: those of the tile's
// columns or, if the lane has several columns of the right-hand side, one from each.
template <typename T, int SIDE, int COLUMNS>
struct lane_tiles {
    static_assert(SIDE == 1 || COLUMNS == 1, "a parcel has one stride");
    T coefficient[TILES<T, SIDE>][SIDE];
    inbox<T, TILES<T, SIDE>, SIDE * COLUMNS> solved;
    int32_t slot[TILES<T, SIDE>];
    uint64_t next_entries[TILES<T, SIDE>];
    int next; // the first tile of the next round
};

// A strip's tiles are those of its dependencies, then those left of the diagonal in its own block.
template <int SIDE>
BT_DEVICE int tile_count(const bt_solve_work &work, const block_lane &me)
{
    return me.active ? me.slot.dependencies * strips_of<SIDE>(work) + me.strip : 0;
}

template <typename T, int SIDE, int COLUMNS>
BT_DEVICE void fetch_entries(lane_tiles<T, SIDE, COLUMNS> &held, const bt_solve_work &work,
                             const block_lane &me)
{
    have_ready(work.layout.entries);
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        const int tile = held.next + (i << work.spread.entry_lanes_log2);
        const int block = tile / strips_of<SIDE>(work);
        const int index = block < me.slot.dependencies ? 1 + block : 0;
        held.next_entries[i] = (uint32_t)tile < (uint32_t)tile_count<SIDE>(work, me)
                                   ? work.layout.entries[me.slot.start + index]
                                   : BT_NO_ENTRY;
    }
}

// Whether a round's entries are loaded during the round before. With scalars, the registers are
// better spent on more waves.
template <int SIDE>
constexpr bool PREFETCHES = SIDE > 1;

// Takes the next round of tiles.
template <typename T, int SIDE, int COLUMNS>
BT_DEVICE void fetch(lane_tiles<T, SIDE, COLUMNS> &held, const bt_solve_work &work,
                     const block_lane &me)
{
    if (!PREFETCHES<SIDE>) {
        fetch_entries(held, work, me);
    }
    if (SIDE == 1) { // with blocks, what the compiler then holds costs occupancy
        have_values_ready<T>(work, me.instance);
    }
    // Of the dependency. Kernels with several strips hold one tile a lane.
    const int strip = larger(held.next, 0) % strips_of<SIDE>(work);
    const int width =
        SIDE < BT_LARGEST_TILE ? SIDE : smaller(SIDE, block_dim_of<SIDE>(work) - strip * SIDE);
    open_inbox(held.solved, COLUMNS > 1 ? 1 << work.spread.column_lanes_log2 : 1,
               COLUMNS > 1 ? me.columns : width);
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        const uint64_t entry = held.next_entries[i];
        const bool present = entry != BT_NO_ENTRY;
        const int64_t slot = slot_in(work, entry);
        held.slot[i] = (int32_t)slot;
        expect(held.solved, i, present, result_index<SIDE>(work, me, slot, strip),
               flag_index<SIDE>(work, me, slot, strip));
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            const int column = strip * SIDE + smaller(k, width - 1);
            held.coefficient[i][k] = present ? block_value<T, SIDE>(work, me, entry, column) : T{};
        }
    }
    held.next += TILES<T, SIDE> << work.spread.entry_lanes_log2;
    if (PREFETCHES<SIDE>) {
        fetch_entries(held, work, me);
    }
}

// The first round is the one that is not full: the last then has all the nearest dependencies, and
// is loaded long before they arrive.
template <typename T, int SIDE, int COLUMNS>
BT_DEVICE void fetch_first(lane_tiles<T, SIDE, COLUMNS> &held, const bt_solve_work &work,
                           const block_lane &me)
{
    const int round = TILES<T, SIDE> << work.spread.entry_lanes_log2;
    held.next = me.lane_in_row - (-tile_count<SIDE>(work, me) & (round - 1));
    if (PREFETCHES<SIDE>) {
        fetch_entries(held, work, me);
    }
    fetch(held, work, me);
}

template <typename T, int SIDE, int COLUMNS>
BT_DEVICE bool has_more(const lane_tiles<T, SIDE, COLUMNS> &held, const bt_solve_work &work,
                        const block_lane &me)
{
    return held.next < tile_count<SIDE>(work, me);
}

// For the lane's column `j`.
template <typename T, int SIDE, int COLUMNS>
BT_DEVICE T subtract_tiles(T sum, const lane_tiles<T, SIDE, COLUMNS> &held, int j)
{
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            if (k < (SIDE < BT_LARGEST_TILE ? SIDE : afresh(held.solved.width))) {
                sum = add_product(sum, -held.coefficient[i][k], held.solved.value[i][k + j]);
            }
        }
    }
    return sum;
}

// This lane's row of the tile on the diagonal.
template <typename T, int SIDE>
struct diagonal_row {
    T left[SIDE];
    int terms; // of `left`; none if the block is not stored, since zeros would spread a NaN
    divisor<T> by;
};

template <typename T, int SIDE>
BT_DEVICE diagonal_row<T, SIDE> load_diagonal(const bt_solve_work &work, const block_lane &me,
                                              uint64_t entry)
{
    diagonal_row<T, SIDE> row;
    const bool present = entry != BT_NO_ENTRY;
    const int first = me.strip * SIDE;
    row.terms = present ? me.tile_row : 0;
    BT_UNROLL
    for (int k = 0; k < SIDE - 1; k++) {
        row.left[k] = k < row.terms ? block_value<T, SIDE>(work, me, entry, first + k) : T{};
    }
    const T stored = present && !work.unit_diagonal
                         ? block_value<T, SIDE>(work, me, entry, first + me.tile_row)
                         : number<T>(1);
    row.by = make_divisor(nonzero_diagonal(work, me.instance, me.slot.row, stored));
    return row;
}

template <typename T, int SIDE>
BT_DEVICE T substitute(T sum, const diagonal_row<T, SIDE> &row)
{
    T solved = {};
    BT_UNROLL
    for (int k = 0; k < SIDE; k++) {
        // A lane's sum is final from its own step on, so dividing it again changes nothing.
        solved = times_inverse(sum, row.by);
        if (k < SIDE - 1) {
            const T above = wave_read(solved, lane_id() - lane_id() % BT_ROW_LANES(SIDE) + k);
            sum = k < afresh(row.terms) ? add_product(sum, -row.left[k], above) : sum;
        }
    }
    return solved;
}

// Adds up the shares of a row's lanes, and solves with the diagonal tile. Every lane calls it.
template <typename T, int SIDE>
BT_DEVICE T finish_row(T sum, const diagonal_row<T, SIDE> &row, const bt_wave_spread &spread)
{
    const int first_sharing_lane = BT_ROW_LANES(SIDE) << spread.column_lanes_log2;
    return substitute(
        wave_sum(sum, first_sharing_lane, first_sharing_lane << spread.entry_lanes_log2), row);
}

BT_DEVICE bool holds_unknown(const block_lane &me)
{
    return me.active && me.lane_in_row == 0;
}

template <int SIDE>
BT_DEVICE unknown unknown_of(const bt_solve_work &work, const block_lane &me, int j)
{
    const int dim = block_dim_of<SIDE>(work);
    const int in_block = me.strip * SIDE + me.tile_row;
    return {me.instance, (int64_t)me.slot.row * dim + (work.upper ? dim - 1 - in_block : in_block),
            me.column + (j << work.spread.column_lanes_log2)};
}

BT_DEVICE uint64_t diagonal_entry(const bt_solve_work &work, const block_lane &me)
{
    return holds_unknown(me) ? work.layout.entries[me.slot.start] : BT_NO_ENTRY;
}

// Which of the wave's levels the lane's row lies in, or -1. Neighbouring slots skip no level.
BT_DEVICE int turn_of(const block_lane &me, int32_t level)
{
    const int32_t first = wave_read(level, 0);
    return me.has_row ? level - first : -1;
}
