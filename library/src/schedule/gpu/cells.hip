// Measures the levels for the planner, and gives the nodes their items in the cells that it chose.
#include "common/gpu/indices.h"
#include "schedule/gpu/cells.h"
#include "schedule/gpu/packing.h"

// Row ranges are numbered in the direction of the solve.
BT_DEVICE int64_t range_in_slot(const bt_cell_work &work, int64_t slot)
{
    const bt_graph &graph = work.order.graph;
    const int32_t node = node_in_slot(work.order, slot);
    return (graph.descending ? graph.node_count - 1 - node : node) >> work.range_log2;
}

// A slice's nodes mostly share a range, so they are added up before the atomics.
BT_DEVICE void measure_slice(const bt_cell_work &work, int64_t first_slot)
{
    const bt_order &order = work.order;
    const int level = level_in_slot(order, first_slot);
    const int lanes_log2 = lanes_log2_in_slot(order, first_slot);
    if (first_slot == 0 || level_in_slot(order, first_slot - 1) != level) {
        work.heads[level].first_slice = (int32_t)order.slice_sums[first_slot];
    }
    if (order.term_sums[first_slot + 1] - order.term_sums[first_slot] > work.most_terms) {
        work.heads[level].has_long_node = 1;
    }
    const int64_t end = end_of_slice(order, first_slot);
    uint64_t nodes = 0;
    for (int64_t slot = first_slot; slot < end; slot++) {
        const int64_t range = range_in_slot(work, slot);
        nodes++;
        if (slot + 1 == end || range_in_slot(work, slot + 1) != range) {
            bt_width &width = work.widths[(int64_t)level * work.ranges + range];
            device_add(&width.lanes, nodes << lanes_log2);
            device_max(&width.most_lanes, (uint64_t)1 << lanes_log2);
            nodes = 0;
        }
    }
}

BT_KERNEL measure_levels(bt_cell_work work)
{
    const bt_graph &graph = work.order.graph;
    BT_FOR_EACH (slot, graph.node_count) {
        if (starts_slice(work.order, slot)) {
            measure_slice(work, slot);
        }
        if (slot == 0) {
            work.heads[graph.level_count].first_slice =
                (int32_t)work.order.slice_sums[graph.node_count];
        }
    }
}

// The slots of one level and range whose nodes have this many lanes. They are consecutive, since
// slots are sorted by level, lanes and node.
BT_DEVICE entry_range slots_alike(const bt_cell_work &work, int level, int lanes_log2,
                                  int64_t range)
{
    const int64_t nodes = work.order.graph.node_count;
    const bool descending = work.order.graph.descending;
    const int64_t from = range << work.range_log2;
    const int64_t to = smaller((range + 1) << work.range_log2, nodes);
    const bt_indices keys = {work.order.keys, true};
    const int64_t key = (int64_t)order_key(work.order, level, lanes_log2, 0);
    const int64_t first = first_at_least(keys, 0, nodes, key + (descending ? nodes - to : from));
    const int64_t bound = smaller(first + work.cells.most_items, nodes);
    return {first, first_at_least(keys, first, bound, key + (descending ? nodes - from : to)),
            false};
}

BT_KERNEL place_nodes(bt_cell_work work)
{
    const bt_order &order = work.order;
    BT_FOR_EACH (slot, order.graph.node_count) {
        const int level = level_in_slot(order, slot);
        const int64_t range = range_in_slot(work, slot);
        const bt_placement placement = work.placements[(int64_t)level * work.ranges + range];
        int64_t item = placement.first_item;
        if (item >= 0) {
            // Before this node come all that have more lanes, and the earlier ones with as many.
            const int own = lanes_log2_in_slot(order, slot);
            for (int log2 = own; 1 << log2 <= placement.most_lanes; log2++) {
                const entry_range alike = slots_alike(work, level, log2, range);
                item += ((log2 == own ? slot : alike.end) - alike.first) << log2;
            }
            for (int lane = 0; lane < 1 << own; lane++) {
                order.roles[item + lane] = {
                    (int32_t)slot, (uint8_t)lane, placement.barriers, placement.depth, {}};
            }
        }
        work.first_item_of[slot] = (int32_t)item;
    }
}

bt_cell_kernels bt_get_cell_kernels(void)
{
    return {BT_KERNEL_OF(measure_levels), BT_KERNEL_OF(place_nodes)};
}
