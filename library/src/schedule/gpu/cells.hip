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

// Whether two neighbouring slots have the same level, lanes and range.
BT_DEVICE bool continues_run(const bt_cell_work &work, int64_t slot)
{
    const bt_order &order = work.order;
    return slot > 0 && slot < order.graph.node_count &&
           order.keys[slot] >> order.node_bits == order.keys[slot - 1] >> order.node_bits &&
           range_in_slot(work, slot) == range_in_slot(work, slot - 1);
}

// Only the two ends of a run of like slots add to its tally, which wraps round to their distance.
BT_KERNEL measure_levels(bt_cell_work work)
{
    const bt_order &order = work.order;
    const int32_t nodes = order.graph.node_count;
    BT_FOR_EACH (slot, nodes) {
        const int level = level_in_slot(order, slot);
        const int lanes_log2 = lanes_log2_in_slot(order, slot);
        const uint64_t start = continues_run(work, slot) ? 0 : slot;
        const uint64_t end =
            continues_run(work, slot + 1) ? 0 : slot + 1 + ((uint64_t)1 << BT_TALLY_LANE_BITS);
        if (end != start) {
            device_add(&work.tallies[(int64_t)level * work.ranges + range_in_slot(work, slot)],
                       (end - start) << lanes_log2);
        }
        bt_level_head &head = work.heads[level];
        if (slot == 0 || level_in_slot(order, slot - 1) != level) {
            head.first_slice = (int32_t)order.slice_sums[slot];
            head.first_slot = (int32_t)slot;
        }
        const int64_t terms = order.term_sums[slot + 1] - order.term_sums[slot];
        if (terms > work.most_terms) {
            device_max(&head.long_terms, (uint64_t)terms);
        }
        if (slot == 0) {
            work.heads[order.graph.level_count] = {(int32_t)order.slice_sums[nodes], nodes, 0};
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
    const int64_t end = work.heads[level + 1].first_slot;
    const int64_t first = first_at_least(keys, work.heads[level].first_slot, end,
                                         key + (descending ? nodes - to : from));
    return {first, first_at_least(keys, first, end, key + (descending ? nodes - from : to)), false};
}

BT_DEVICE void list_needed_slots(const bt_cell_work &work, const bt_node &node,
                                 const bt_slice &slice, int64_t item)
{
    const bt_order &order = work.order;
    const int per_term = order.graph.needs_per_term;
    int32_t *needed = work.needed_slots + item * order.terms_per_item * per_term;
    for (int term = lane_in_node(slice); term < node.terms; term += 1 << slice.lanes_log2) {
        for (int i = 0; i < per_term; i++) {
            const int32_t need = order.graph.needs[(node.first_term + term) * per_term + i];
            *needed++ = need >= 0 ? order.slot_of[need] : -1;
        }
    }
}

BT_DEVICE void place_lane(const bt_cell_work &work, const bt_slice &slice)
{
    const bt_order &order = work.order;
    const int32_t slot = own_slot(slice);
    const int level = level_in_slot(order, slot);
    const int64_t range = range_in_slot(work, slot);
    const bt_node node = order.graph.nodes[node_in_slot(order, slot)];
    const bt_placement placement = work.placements[(int64_t)level * work.ranges + range];
    int64_t item = placement.first_item;
    if (item >= 0) {
        // Before this node come all that have more lanes, and the earlier ones with as many.
        for (int log2 = slice.lanes_log2; 1 << log2 <= placement.most_lanes; log2++) {
            const entry_range alike = slots_alike(work, level, log2, range);
            item += ((log2 == slice.lanes_log2 ? slot : alike.end) - alike.first) << log2;
        }
        const int lane = lane_in_node(slice);
        order.roles[item + lane] = {slot, (uint8_t)lane, placement.barriers, placement.depth, {}};
        list_needed_slots(work, node, slice, item + lane);
    }
    if (leads_node(slice)) {
        work.first_item_of[slot] = (int32_t)item;
    }
}

BT_KERNEL place_nodes(bt_cell_work work)
{
    BT_FOR_EACH_SLICE (index, work.order.slices.count) {
        const bt_slice slice = work.order.slices.slices[index];
        if (has_node(slice)) {
            place_lane(work, slice);
        }
    }
}

bt_cell_kernels bt_get_cell_kernels(void)
{
    return {BT_KERNEL_OF(measure_levels), BT_KERNEL_OF(place_nodes)};
}
