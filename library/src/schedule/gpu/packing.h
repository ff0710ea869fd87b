// Reading the scheduler's order in kernels.
#pragma once

#include "schedule/gpu/schedule.h"
#include "schedule/gpu/slice_lanes.h"

BT_DEVICE uint64_t order_key(const bt_order &order, int level, int lanes_log2, int64_t node)
{
    return ((uint64_t)level << BT_LANE_BITS | lanes_log2) << order.node_bits | node;
}

BT_DEVICE int32_t node_in_slot(const bt_order &order, int64_t slot)
{
    return (int32_t)low_bits(order.keys[slot], order.node_bits);
}

BT_DEVICE int lanes_log2_in_slot(const bt_order &order, int64_t slot)
{
    return (int)low_bits(order.keys[slot] >> order.node_bits, BT_LANE_BITS);
}

BT_DEVICE int level_in_slot(const bt_order &order, int64_t slot)
{
    return (int)(order.keys[slot] >> order.node_bits >> BT_LANE_BITS);
}

// Where a slot's terms start, if all are packed in slot order.
BT_DEVICE int64_t first_term_in_slot(const bt_order &order, int64_t slot)
{
    return order.term_sums[slot] - order.term_sums[0];
}

// Slices start where the level or the lanes change, and at multiples of a full slice. That needs no
// search for where the level starts, and aligns the results of a slice.
BT_DEVICE bool starts_slice(const bt_order &order, int64_t slot)
{
    const int nodes_per_slice = wave_size() >> lanes_log2_in_slot(order, slot);
    return (slot & (nodes_per_slice - 1)) == 0 ||
           order.keys[slot] >> order.node_bits != order.keys[slot - 1] >> order.node_bits;
}

// Of the slice that starts at `slot`.
BT_DEVICE int64_t end_of_slice(const bt_order &order, int64_t slot)
{
    int64_t end = slot + 1;
    while (end < order.graph.node_count && !starts_slice(order, end)) {
        end++;
    }
    return end;
}

// The node that an item shares in; all zero for padding.
BT_DEVICE bt_node node_of_item(const bt_order &order, const bt_item_role &role)
{
    return role.slot >= 0 ? order.graph.nodes[node_in_slot(order, role.slot)] : bt_node{};
}

// The graph's number of an item's term `k`, or -1. A node's terms are dealt round its lanes.
BT_DEVICE int64_t term_of_item(const bt_node &node, const bt_item_role &role, int k)
{
    const int term = role.lane_in_node + (k << role.duty.lanes_log2);
    return term < node.terms ? node.first_term + term : -1;
}
