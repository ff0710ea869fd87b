// The solve for blocks, for many right-hand sides, or both. A lane holds one row of a few tiles
// and works on one column. Each dependency is staged in registers once, so no protocol re-reads it.
#include "level2/gpu/solve_row.h"

// Where a lane stands. Inside a block, indices run in the order of the solve: from the last row
// and column for an upper triangle.
struct block_lane {
    bt_slot slot;
    int64_t instance;
    int64_t first_result; // of this instance, in block rows
    int32_t slot_index;
    int32_t column;
    int32_t flag_group;
    int strip;
    int tile_row;
    int seat; // among the lanes that share the row's dependencies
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

template <int SIDE>
BT_DEVICE block_lane place_lane(const bt_solve_work &work, int64_t item)
{
    const bt_wave_spread &spread = work.spread;
    block_lane me;
    const int32_t group = (int32_t)take_digit(item, spread.column_groups);
    me.instance = take_digit(item, work.batch);
    me.strip = (int)take_digit(item, strips_of<SIDE>(work));
    me.first_result = me.instance * work.rows;
    me.flag_group = spread.whole_group ? group / waves_per_group() : group;
    me.tile_row = lane_id() % BT_ROW_LANES(SIDE);
    int rest = lane_id() / BT_ROW_LANES(SIDE);
    me.column = (group << spread.column_lanes_log2) + take_bits(rest, spread.column_lanes_log2);
    me.seat = take_bits(rest, spread.entry_lanes_log2);
    const int64_t slot = (item << spread.rows_log2) + rest;
    me.has_row = slot < work.rows;
    me.leads = me.has_row && lane_id() == (rest * BT_ROW_LANES(SIDE)) << (spread.column_lanes_log2 +
                                                                          spread.entry_lanes_log2);
    me.slot_index = (int32_t)slot;
    me.slot = me.has_row ? work.layout.slots[slot] : bt_slot{};
    me.active = me.has_row && me.column < work.columns && me.tile_row < SIDE &&
                me.strip * SIDE + me.tile_row < block_dim_of<SIDE>(work);
    return me;
}

template <int SIDE>
BT_DEVICE int64_t result_index(const bt_solve_work &work, const block_lane &me, int64_t slot,
                               int strip)
{
    return ((me.first_result + slot) * work.columns + me.column) * block_dim_of<SIDE>(work) +
           (int64_t)strip * SIDE;
}

template <int SIDE>
BT_DEVICE int64_t flag_index(const bt_solve_work &work, const block_lane &me, int64_t slot,
                             int strip)
{
    const int32_t groups = work.spread.column_groups;
    const int32_t flags = work.spread.whole_group ? groups / waves_per_group() : groups;
    return ((me.first_result + slot) * strips_of<SIDE>(work) + strip) * flags + me.flag_group;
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

// The tiles that one lane holds at once.
template <typename T, int SIDE>
struct lane_tiles {
    T coefficient[TILES<T, SIDE>][SIDE];
    inbox<T, TILES<T, SIDE>, SIDE> solved;
};

// A strip's tiles are those of its dependencies, then those left of the diagonal in its own block.
template <typename T, int SIDE>
BT_DEVICE void fetch(lane_tiles<T, SIDE> &held, const bt_solve_work &work, const block_lane &me,
                     int first, int tiles)
{
    uint64_t entries[TILES<T, SIDE>];
    int strip = 0; // of the dependency; kernels with several strips hold one tile a lane
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        const int tile = first + (i << work.spread.entry_lanes_log2);
        int64_t block = tile;
        strip = (int)take_digit(block, strips_of<SIDE>(work));
        const int64_t index = block < me.slot.dependencies ? 1 + block : 0;
        entries[i] = tile < tiles ? work.layout.entries[me.slot.start + index] : BT_NO_ENTRY;
    }
    const int width = smaller(SIDE, block_dim_of<SIDE>(work) - strip * SIDE);
    open_inbox(held.solved, 1, SIDE < BT_LARGEST_TILE ? SIDE : width);
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        const bool present = entries[i] != BT_NO_ENTRY;
        const int64_t slot = slot_in(work, entries[i]);
        expect(held.solved, i, present, result_index<SIDE>(work, me, slot, strip),
               flag_index<SIDE>(work, me, slot, strip));
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            const int column = strip * SIDE + smaller(k, held.solved.width - 1);
            held.coefficient[i][k] =
                present ? block_value<T, SIDE>(work, me, entries[i], column) : T{};
        }
    }
}

template <typename T, int SIDE>
BT_DEVICE T subtract_tiles(T sum, const lane_tiles<T, SIDE> &held)
{
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            if (k < (SIDE < BT_LARGEST_TILE ? SIDE : afresh(held.solved.width))) {
                sum = add_product(sum, -held.coefficient[i][k], held.solved.value[i][k]);
            }
        }
    }
    return sum;
}

// This lane's row of the tile on the diagonal.
template <typename T, int SIDE>
struct diagonal_row {
    T left[SIDE];
    divisor<T> by;
};

template <typename T, int SIDE>
BT_DEVICE diagonal_row<T, SIDE> load_diagonal(const bt_solve_work &work, const block_lane &me,
                                              uint64_t entry)
{
    diagonal_row<T, SIDE> row;
    const bool present = entry != BT_NO_ENTRY;
    const int first = me.strip * SIDE;
    BT_UNROLL
    for (int k = 0; k < SIDE - 1; k++) {
        row.left[k] =
            present && k < me.tile_row ? block_value<T, SIDE>(work, me, entry, first + k) : T{};
    }
    const T stored = present && !work.unit_diagonal
                         ? block_value<T, SIDE>(work, me, entry, first + me.tile_row)
                         : number<T>(1);
    row.by = make_divisor(nonzero_diagonal(work, me.instance, me.slot.row, stored));
    return row;
}

template <typename T, int SIDE>
BT_DEVICE T substitute(T sum, const diagonal_row<T, SIDE> &row, int tile_row)
{
    T solved = {};
    BT_UNROLL
    for (int k = 0; k < SIDE; k++) {
        // A lane's sum is final from its own step on, so dividing it again changes nothing.
        solved = times_inverse(sum, row.by);
        if (k < SIDE - 1) {
            const T above = wave_read(solved, lane_id() - tile_row + k);
            sum = k < afresh(tile_row) ? add_product(sum, -row.left[k], above) : sum;
        }
    }
    return solved;
}

template <int SIDE>
BT_DEVICE int tile_count(const bt_solve_work &work, const block_lane &me)
{
    return me.active ? me.slot.dependencies * strips_of<SIDE>(work) + me.strip : 0;
}

template <int SIDE>
BT_DEVICE unknown unknown_of(const bt_solve_work &work, const block_lane &me)
{
    const int dim = block_dim_of<SIDE>(work);
    const int in_block = me.strip * SIDE + me.tile_row;
    return {me.instance, (int64_t)me.slot.row * dim + (work.upper ? dim - 1 - in_block : in_block),
            me.column};
}

// Subtracts all the tiles of the rows whose turn it is; `held` has their first ones.
template <typename Protocol, typename T, int SIDE>
BT_DEVICE T subtract_dependencies(T sum, lane_tiles<T, SIDE> &held, const bt_solve_work &work,
                                  const block_lane &me, bool turn)
{
    const int tiles = turn ? tile_count<SIDE>(work, me) : 0;
    for (int next = me.seat;;) {
        next += TILES<T, SIDE> << work.spread.entry_lanes_log2;
        const bool more = wave_any(next < tiles);
        wait_for<Protocol>(results_of<T>(work, 0), held.solved, me.slot.row);
        sum = choose(turn, subtract_tiles(sum, held), sum);
        if (!more) {
            return sum;
        }
        if (turn) {
            fetch(held, work, me, next, tiles);
        }
    }
}

template <typename Protocol, typename T, int SIDE>
BT_DEVICE void store_solution(T solved, const bt_solve_work &work, const block_lane &me, bool turn)
{
    const channel<T> results = results_of<T>(work, 0);
    const bool writes = turn && me.active && me.seat == 0;
    const bool raises = turn && me.leads && (!work.spread.whole_group || wave_id() == 0);
    if (writes) {
        publish<Protocol>(
            results, result_index<SIDE>(work, me, me.slot_index, me.strip) + me.tile_row, solved);
    }
    announce<Protocol>(results, flag_index<SIDE>(work, me, me.slot_index, me.strip), raises,
                       work.spread.whole_group);
    if (writes) {
        write_own(element<T>(work.y, unknown_of<SIDE>(work, me)), solved);
    }
}

template <typename Protocol, typename T, int SIDE>
BT_DEVICE void solve_rows(const bt_solve_work &work, int64_t item)
{
    const block_lane me = place_lane<SIDE>(work, item);
    const int first_seat_lane = BT_ROW_LANES(SIDE) << work.spread.column_lanes_log2;
    const int lanes_per_row = first_seat_lane << work.spread.entry_lanes_log2;
    const bool writes = me.active && me.seat == 0;

    const int32_t level = me.has_row ? work.layout.levels[me.slot.row] : LEVEL_UNKNOWN;
    const T alpha = header_scalar<T>(work.scratch, BT_ALPHA);
    const T x = writes ? right_hand_side<T>(work, unknown_of<SIDE>(work, me)) : T{};
    const uint64_t diagonal_entry = writes ? work.layout.entries[me.slot.start] : BT_NO_ENTRY;
    lane_tiles<T, SIDE> held;
    fetch(held, work, me, me.seat, tile_count<SIDE>(work, me));
    const diagonal_row<T, SIDE> diagonal = load_diagonal<T, SIDE>(work, me, diagonal_entry);
    T sum = writes ? alpha * x : T{};

    // The wave's rows may lie in several levels and wait for each other, so they take turns.
    const uint32_t first_due = held.solved.due;
    for (uint64_t waiting = wave_ballot(me.has_row); waiting != 0;) {
        const bool turn = level == wave_read(level, lowest_bit(waiting));
        waiting &= ~wave_ballot(turn);
        held.solved.due = turn ? first_due : 0;
        sum = subtract_dependencies<Protocol>(sum, held, work, me, turn);
        const T total = wave_sum(sum, first_seat_lane, lanes_per_row);
        const T solved = substitute(choose(turn && writes, total, T{}), diagonal, me.tile_row);
        store_solution<Protocol, T, SIDE>(solved, work, me, turn);
    }
}

// As many workgroups as fit on a compute unit without a spill.
template <typename Protocol, typename T, int SIDE>
constexpr int RESIDENT = sizeof(T) > sizeof(double) ? 1
                         : SIDE == 1                ? 3 - Protocol::has_flags
                         : SIDE > 4 && (Protocol::has_flags || sizeof(T) > sizeof(real_of<T>)) ? 1
                                                                                               : 2;

template <typename Protocol, typename T, int SIDE>
BT_CROWDED_KERNEL((RESIDENT<Protocol, T, SIDE>))
solve_blocks(bt_solve_work work)
{
    BT_FOR_EACH_WAVE (item, &work.scratch.header->ticket, work.items) {
        solve_rows<Protocol, T, SIDE>(arguments_afresh(work), item);
    }
}

bt_kernel BT_TYPED(bt_block_solve_kernel)(bt_handoff handoff, int block_dim)
{
#define INSTANCE(side) BT_KERNEL_FOR(handoff, solve_blocks, BT_VALUE, side)
    return BT_FOR_BLOCK(block_dim, INSTANCE);
}
