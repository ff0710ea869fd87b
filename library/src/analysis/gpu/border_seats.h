// How a slice of borders is spread over a wave. An edge has a seat, of one lane for each row of a
// block. A border with more edges than a wave has seats has several parts. The last is full, and
// has the diagonal block too.
#pragma once

#include "analysis/gpu/border_layout.h"
#include "common/gpu/wave.h"

struct border_lane {
    bt_border border;
    int32_t slot;
    int32_t first_edge; // of this part
    int edges;          // of this part
    int first_lane;     // of this border
    int seat;
    int index; // within the seat
    bool has_edge;
    bool has_diagonal;
};

BT_DEVICE int border_parts(int edges, int side)
{
    return larger(edges - 1, 0) / (wave_size() / side) + 1;
}

// A lane that has no seat stands in the first, and has nothing.
BT_DEVICE border_lane seat_lane(const bt_border_layout &layout, int64_t index, int lane, int side)
{
    const bt_slice slice = layout.slices.slices[index];
    const int member = lane >> slice.lanes_log2;
    const int inside = lane - (member << slice.lanes_log2);
    const bool has_row = member < slice.rows;
    border_lane me;
    me.slot = slice.first_slot + (has_row ? member : 0);
    me.border = layout.borders[me.slot];
    me.first_lane = has_row ? lane - inside : 0;

    const int seats = wave_size() / side;
    const int later_parts = border_parts(me.border.edges, side) - 1 - slice.part;
    const int end = me.border.edges - later_parts * seats;
    me.edges = smaller(end, seats);
    me.first_edge = me.border.first_edge + end - me.edges;
    me.has_edge = has_row && inside / side < me.edges;
    me.has_diagonal = has_row && inside < side && later_parts == 0;
    me.seat = me.has_edge ? inside / side : 0;
    me.index = inside % side;
    return me;
}

BT_DEVICE int32_t own_edge(const border_lane &me)
{
    return me.first_edge + me.seat;
}

BT_DEVICE int32_t edge_position(const border_lane &me)
{
    return me.border.diagonal - me.border.edges + (own_edge(me) - me.border.first_edge);
}

BT_DEVICE bool in_last_part(const border_lane &me)
{
    return me.first_edge + me.edges == me.border.first_edge + me.border.edges;
}
