// How a slice of borders is spread over a wave. An edge has one lane for each row of a block. A
// border with more edges than a wave holds has several parts. The last is full, and has the
// diagonal block too.
#pragma once

#include "common/gpu/wave.h"
#include "precond/gpu/bordered/layout.h"

struct border_lane {
    bt_border border;
    int32_t slot;
    int32_t first_edge; // of this part
    int edges;          // of this part
    int first_lane;     // of this border
    int edge_in_part;
    int index; // among its edge's lanes
    bool has_edge;
    bool has_diagonal;
};

BT_DEVICE int border_parts(int edges, int side)
{
    return larger(edges - 1, 0) / (wave_size() / side) + 1;
}

// A lane that has no edge stands with the first edge's lanes.
BT_DEVICE border_lane place_border_lane(const bt_bordered_plan &plan, int64_t index, int side)
{
    const int lane = lane_id();
    const bt_slice slice = plan.slices.slices[index];
    const int member = lane >> slice.lanes_log2;
    const int inside = lane - (member << slice.lanes_log2);
    const bool has_row = member < slice.nodes;
    border_lane me;
    me.slot = slice.first_slot + (has_row ? member : 0);
    me.border = plan.borders[me.slot];
    me.first_lane = has_row ? lane - inside : 0;

    const int edges_per_wave = wave_size() / side;
    const int later_parts = border_parts(me.border.edges, side) - 1 - slice.part;
    const int end = me.border.edges - later_parts * edges_per_wave;
    me.edges = smaller(end, edges_per_wave);
    me.first_edge = me.border.first_edge + end - me.edges;
    me.has_edge = has_row && inside / side < me.edges;
    me.has_diagonal = has_row && inside < side && later_parts == 0;
    me.edge_in_part = me.has_edge ? inside / side : 0;
    me.index = inside % side;
    return me;
}

BT_DEVICE int32_t own_edge(const border_lane &me)
{
    return me.first_edge + me.edge_in_part;
}

BT_DEVICE int32_t edge_position(const border_lane &me)
{
    return me.border.diagonal - me.border.edges + (own_edge(me) - me.border.first_edge);
}

BT_DEVICE bool in_last_part(const border_lane &me)
{
    return me.first_edge + me.edges == me.border.first_edge + me.border.edges;
}
