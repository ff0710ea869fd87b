// Matching: all that a panel needs from a window of pivots is located before it waits for any of
// it.
#pragma once

#include "precond/gpu/rowwise/operand_search.h"
#include "precond/gpu/rowwise/panel.h"

// Up to PIVOTS consecutive pivot tiles, all in this panel or all in earlier ones. For each,
// one tile's worth of lanes stand for it. They receive a pivot each and, from an earlier panel, a
// row of multipliers.
template <typename T, int SIDE, int PIVOTS>
struct pivot_window {
    int first;
    int count;
    int origin; // the tile that the row's first lane stands for
    bool in_panel;
    bool stands_for_pivot;
    uint32_t updated; // a bit for each pivot tile that updates this lane's tile
    inbox<T, PIVOTS, SIDE> operands;
    inbox<T, 1, 1> pivot;
    inbox<T, 1, SIDE> multipliers;
};

// The diagonal block of the row that a tile's columns belong to, or -1.
template <typename T, int SIDE>
BT_DEVICE int64_t pivot_block_of(const bt_rowwise_plan &plan, const panel_lane<T, SIDE> &me,
                                 int tile)
{
    return diagonal_of(plan.rows[plan.columns[me.row.start + tile / me.form.strips]]);
}

// A long row skips the pivots that update nothing in this panel, or a hub would take a time that
// grows with the square of its length. Short rows pass them all, to see where they must stop.
template <typename T, int SIDE>
BT_DEVICE int first_pivot(const bt_rowwise_plan &plan, const panel_lane<T, SIDE> &me)
{
    if (!wave_any(me.row.length > BT_SHORT_ROW)) {
        return 0;
    }
    const int entry = own_tile(me) / me.form.strips;
    uint32_t first = smaller(me.first_tile / me.form.strips, me.row.lower);
    if (me.has_tile) {
        const uint32_t *firsts = reinterpret_cast<const uint32_t *>(plan.matches + me.row.matches);
        first = me.hermitian && entry == me.row.lower ? 0 : smaller(first, firsts[entry]);
    }
    return (int)wave_uniform(-wave_max(-(int)first)) * me.form.strips;
}

// What the analysis noted of an operand's distance. Those in the diagonal block of the pivot's row,
// and those in this very row, need no note.
template <typename T, int SIDE>
BT_DEVICE int look_up(const bt_rowwise_plan &plan, const panel_lane<T, SIDE> &me, int pivot,
                      int entry, bool wanted)
{
    const bool in_own_row =
        SIDE == BT_LARGEST_TILE && (me.hermitian ? entry : pivot) == me.row.lower;
    const bool known = in_own_row || (SIDE > 1 && pivot == entry);
    // With no branch round it, a window's notes are loaded side by side.
    int match = wanted ? BT_MATCH_FAR : BT_MATCH_NONE;
    if (wanted && !known && me.row.length <= BT_SHORT_ROW) {
        match = plan.matches[me.row.matches + match_index(me.row.length, pivot, entry)];
    }
    const int noted = match == BT_MATCH_FAR ? FAR_MATCH : match;
    return match == BT_MATCH_NONE ? NO_MATCH : known ? entry - pivot : noted;
}

// How many blocks each operand lies from the diagonal of its row.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE void match_window(const bt_rowwise_plan &plan, const panel_lane<T, SIDE> &me, int first,
                            int end, int &from_end, int (&distance)[PIVOTS])
{
    const int tile = own_tile(me);
    const int entry = tile / me.form.strips;

    // A tile updates itself, from column to column; a Hermitian diagonal needs no operand.
    const bool takes_operands = me.has_tile && !(me.hermitian && tile == me.diagonal_tile);
    const int last = takes_operands ? smaller(end - 1, SIDE > 1 ? tile : tile - 1) : -1;
    BT_UNROLL
    for (int p = 0; p < PIVOTS; p++) {
        distance[p] = look_up(plan, me, (first + p) / me.form.strips, entry, first + p <= last);
    }
    search_far_matches(plan, me.row.start, me.hermitian, first / me.form.strips, entry, from_end,
                       distance);
}

// `own_pivot_block` is pivot_block_of this lane's own tile.
template <typename T, int SIDE, int PIVOTS>
BT_DEVICE void plan_window(pivot_window<T, SIDE, PIVOTS> &window, const bt_rowwise_plan &plan,
                           const panel_lane<T, SIDE> &me, int64_t own_pivot_block, int first,
                           int end, int &from_end)
{
    const tiling<SIDE> &form = me.form;
    window.first = first;
    window.in_panel = first >= me.first_tile;
    window.origin = window.in_panel ? me.first_tile : first;
    window.count = smaller(smaller(PIVOTS, me.tile_count),
                           (window.in_panel ? end : smaller(end, me.first_tile)) - first);
    const int own_end = smaller(first + window.count, me.pivot_end);
    int distance[PIVOTS];
    match_window(plan, me, first, own_end, from_end, distance);

    // Kernels with several strips take one pivot tile at a time, so this holds for the whole
    // window.
    const int pivot_strip = first % form.strips;
    const int held = window.origin + me.tile_in_panel;
    window.stands_for_pivot = held >= first && held < own_end;
    const bool has_pivot = window.stands_for_pivot && me.index < extent(form, pivot_strip);
    int64_t pivot_block = own_pivot_block;
    if (!window.in_panel && window.stands_for_pivot) {
        pivot_block = pivot_block_of(plan, me, held);
    }
    // A missing pivot is not waited for, and so reads as zero.
    const tile_at pivot = {pivot_block, pivot_strip, pivot_strip};
    open_inbox(window.pivot);
    expect(window.pivot, 0, has_pivot && pivot_block >= 0,
           value_index(form, pivot, me.index, me.index), flag_index(form, pivot));
    open_inbox(window.multipliers, form.column_stride, extent(form, pivot_strip));
    expect(window.multipliers, 0,
           window.stands_for_pivot && !window.in_panel && me.index < extent(form, me.strip),
           value_index(form, strip_tile(me, held), me.index, 0),
           flag_index(form, strip_tile(me, held)));

    window.updated = me.hermitian && own_tile(me) == me.diagonal_tile ? ~0U : 0;
    const int own_strip = own_tile(me) % form.strips;
    open_inbox(window.operands, me.hermitian ? form.column_stride : form.row_stride,
               extent(form, pivot_strip));
    BT_UNROLL
    for (int p = 0; p < PIVOTS; p++) {
        const int lane = me.first_lane + (first + p - window.origin) * form.side;
        const int64_t theirs = wave_read(pivot_block, lane & (wave_size() - 1));
        const int64_t diagonal = me.hermitian ? own_pivot_block : theirs;
        const tile_at operand = me.hermitian
                                    ? tile_at{diagonal - distance[p], own_strip, pivot_strip}
                                    : tile_at{diagonal + distance[p], pivot_strip, own_strip};
        const bool matched = distance[p] != NO_MATCH && diagonal >= 0;
        window.updated |= (uint32_t)matched << p;
        expect(window.operands, p, matched && me.index < own_width(me),
               value_index(form, operand, me.hermitian ? me.index : 0, me.hermitian ? 0 : me.index),
               flag_index(form, operand));
    }
}
