// The rowwise algorithm's unit of work. A lane holds one scalar row of one tile, in
// registers. A panel is as many whole tiles as one wave can hold; short rows share a wave, and a
// long row has several panels, which hand their multipliers to each other as rows do.
#pragma once

#include "common/gpu/handoff.h"
#include "precond/gpu/rowwise/launch.h"
#include "precond/gpu/rowwise/matches.h"

constexpr int NO_TILE = INT32_MAX;

// Bits of a lane's progress. As two bools they would each take a pair of scalar registers on AMD.
constexpr int ELIMINATED = 1; // its entries have become multipliers
constexpr int PUBLISHED = 2;

// The block's dimensions, constant where the kernel serves one size.
template <int SIDE>
struct tiling {
    int dim;
    int strips;
    int side;
    int row_stride;
    int column_stride;
};

template <int SIDE>
BT_DEVICE tiling<SIDE> tiling_of(const bt_block_form &block)
{
    const int dim = SIDE < BT_LARGEST_TILE ? SIDE : afresh(block.dim);
    return {dim, SIDE == BT_LARGEST_TILE ? afresh(block.strips) : 1, smaller(dim, SIDE),
            SIDE == 1 ? 1 : afresh(block.row_stride), SIDE == 1 ? 1 : afresh(block.column_stride)};
}

// A tile of the matrix.
struct tile_at {
    int64_t block; // negative: there is none
    int down;
    int across;
};

template <int SIDE>
BT_DEVICE int64_t value_index(const tiling<SIDE> &form, const tile_at &tile, int row, int column)
{
    return tile.block * form.dim * form.dim + (int64_t)(tile.down * SIDE + row) * form.row_stride +
           (int64_t)(tile.across * SIDE + column) * form.column_stride;
}

template <int SIDE>
BT_DEVICE int64_t flag_index(const tiling<SIDE> &form, const tile_at &tile)
{
    return (tile.block * form.strips + tile.down) * form.strips + tile.across;
}

// The rows or columns that a tile really has.
template <int SIDE>
BT_DEVICE int extent(const tiling<SIDE> &form, int strip)
{
    return SIDE < BT_LARGEST_TILE ? SIDE : smaller(SIDE, form.dim - strip * SIDE);
}

// Tiles are numbered along the strip, from the row's first entry.
template <typename T, int SIDE>
struct panel_lane {
    tiling<SIDE> form;
    channel<T> shared;
    T *values;
    bt_panel_row row;
    int32_t row_index;
    int32_t instance;
    int strip;
    int first_lane; // of this row in the wave
    int lanes;
    int first_tile; // of the panel
    int tile_count; // of a full panel
    int diagonal_tile;
    int pivot_end;     // past the last tile that is a pivot for this panel
    int tile_in_panel; // this lane's
    int index;         // of its row in the tile, and of the column that it polls for in operands
    bt_factor_kind kind;
    bool hermitian;
    bool has_tile;
    bool active; // has a scalar row in it
    int progress;
    T entry[SIDE];
};

template <typename T, int SIDE>
BT_DEVICE int own_tile(const panel_lane<T, SIDE> &me)
{
    return me.first_tile + me.tile_in_panel;
}

template <typename T, int SIDE>
BT_DEVICE tile_at strip_tile(const panel_lane<T, SIDE> &me, int tile)
{
    return {me.row.start + tile / me.form.strips, me.strip, tile % me.form.strips};
}

template <typename T, int SIDE>
BT_DEVICE int own_width(const panel_lane<T, SIDE> &me)
{
    return extent(me.form, own_tile(me) % me.form.strips);
}

template <typename T, int SIDE>
BT_DEVICE int64_t own_position(const panel_lane<T, SIDE> &me, int column)
{
    return value_index(me.form, strip_tile(me, own_tile(me)), me.index, 0) +
           column * afresh(me.form.column_stride);
}

template <typename T, int SIDE>
BT_DEVICE void load_entries(panel_lane<T, SIDE> &me)
{
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        me.entry[c] = read_own(me.values + own_position(me, smaller(c, own_width(me) - 1)));
    }
}

template <typename Protocol, typename T, int SIDE>
BT_DEVICE panel_lane<T, SIDE> take_panel(const bt_rowwise_work &work, int64_t item)
{
    panel_lane<T, SIDE> me = {};
    me.form = tiling_of<SIDE>(work.call.block);
    const tiling<SIDE> &form = me.form;
    me.kind = work.call.kind;
    me.hermitian = work.call.kind != BT_ILU0;
    me.instance = (int32_t)take_digit(item, work.call.batch);
    me.values = static_cast<T *>(work.call.values) + me.instance * work.call.values_stride;
    const int64_t earlier_blocks = me.instance * work.plan.entries;
    T *shadow = static_cast<T *>(work.call.scratch.results);
    me.shared = {Protocol::has_flags ? me.values : shadow + earlier_blocks * form.dim * form.dim,
                 work.call.scratch.flags + earlier_blocks * form.strips * form.strips};

    const bt_slice slice = work.plan.slices.slices[item];
    const int member = lane_id() >> slice.lanes_log2;
    me.lanes = 1 << slice.lanes_log2;
    me.first_lane = member << slice.lanes_log2;
    if (member < slice.nodes) {
        me.row_index = work.plan.order[slice.first_slot + member];
        me.row = work.plan.rows[me.row_index];
    }
    // A row with several strips has its wave to itself.
    const bool has_strips = SIDE == BT_LARGEST_TILE && work.call.block.strips > 1;
    me.strip = has_strips ? (int)wave_uniform(slice.part / me.row.panels) : 0;
    me.tile_count = wave_size() / form.side;
    const int panel = has_strips ? (int)wave_uniform(slice.part % me.row.panels) : slice.part;
    me.first_tile = panel * me.tile_count;
    me.tile_in_panel = (lane_id() - me.first_lane) / form.side;
    me.index = (lane_id() - me.first_lane) % form.side;

    const int pivots = me.row.lower * form.strips + (me.row.has_diagonal ? me.strip : 0);
    const int tiles = me.hermitian ? pivots + me.row.has_diagonal : me.row.length * form.strips;
    me.diagonal_tile = me.row.has_diagonal ? pivots : NO_TILE;
    me.pivot_end = me.first_tile < tiles ? smaller(pivots, me.first_tile + me.tile_count) : 0;
    me.has_tile = me.tile_in_panel < me.tile_count && own_tile(me) < tiles;
    me.active = me.has_tile && me.index < extent(form, me.strip);
    if (me.active) {
        load_entries(me);
    }
    return me;
}

// ILU0's multipliers are read only by the row's other parts; all else is read by other rows too.
template <typename T, int SIDE>
BT_DEVICE bool is_shared(const panel_lane<T, SIDE> &me)
{
    const int first = me.hermitian || me.row.panels > 1 ? 0 : me.row.lower * me.form.strips;
    return own_tile(me) >= afresh(first);
}

// IC0 and ILDLT0 leave what is above the diagonal alone.
template <typename T, int SIDE>
BT_DEVICE int written_width(const panel_lane<T, SIDE> &me)
{
    return me.hermitian && own_tile(me) == me.diagonal_tile ? me.index + 1 : own_width(me);
}

template <typename Protocol, typename T, int SIDE>
BT_DEVICE void publish_entries(panel_lane<T, SIDE> &me)
{
    if (!me.active || (me.progress & PUBLISHED) || !is_shared(me)) {
        return;
    }
    // Readers poll whole rows of a tile, so the shadow gets the unwritten values too.
    const int width = Protocol::has_flags ? written_width(me) : own_width(me);
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        if (c == 0 || c < afresh(width)) {
            publish<Protocol>(me.shared, own_position(me, c), me.entry[c]);
        }
    }
    me.progress |= PUBLISHED;
}

template <typename Protocol, typename T, int SIDE>
BT_DEVICE void store_panel(panel_lane<T, SIDE> &me)
{
    publish_entries<Protocol>(me);
    const bool published = me.progress & PUBLISHED;
    announce<Protocol>(me.shared, flag_index(me.form, strip_tile(me, own_tile(me))),
                       published && me.index == 0);
    if (me.active && !(Protocol::has_flags && published)) {
        BT_UNROLL
        for (int c = 0; c < SIDE; c++) {
            if (c == 0 || c < afresh(written_width(me))) {
                write_own(me.values + own_position(me, c), me.entry[c]);
            }
        }
    }
}
