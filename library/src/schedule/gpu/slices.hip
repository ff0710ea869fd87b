// Sorts the nodes by level and lanes, and cuts them into slices.
#include "schedule/gpu/packing.h"
#include "schedule/gpu/slices.h"

BT_KERNEL key_nodes(bt_slice_work work)
{
    const bt_graph &graph = work.order.graph;
    BT_FOR_EACH (node, graph.node_count) {
        int lanes_log2 = 0;
        while (1 << lanes_log2 < smaller(graph.nodes[node].lanes, wave_size())) {
            lanes_log2++;
        }
        work.unsorted_keys[node] = order_key(work.order, graph.levels[node], lanes_log2, node);
    }
}

BT_KERNEL count_slots(bt_slice_work work)
{
    const bt_order &order = work.order;
    BT_FOR_EACH (slot, (int64_t)order.graph.node_count + 1) {
        const bool has_node = slot < order.graph.node_count;
        const bt_node node = has_node ? order.graph.nodes[node_in_slot(order, slot)] : bt_node{};
        order.slice_sums[slot] = has_node && starts_slice(order, slot) ? node.parts : 0;
        order.term_sums[slot] = node.terms;
        if (has_node) {
            order.slot_of[node_in_slot(order, slot)] = (int32_t)slot;
        }
    }
}

BT_DEVICE void write_slice(const bt_slice_work &work, int64_t index, bt_slice slice)
{
    if (work.unstaggered == nullptr) {
        work.order.slices.slices[index] = slice;
        return;
    }
    // Both terms only grow with the slot, so no two levels share a sum.
    const uint64_t neighbourhood = level_in_slot(work.order, slice.first_slot) +
                                   (uint64_t)slice.first_slot / BT_NEIGHBOURING_NODES;
    const uint64_t part = smaller(slice.part, (1 << BT_PART_BITS) - 1);
    work.part_keys[index] = (neighbourhood << BT_PART_BITS | part) << work.slice_bits | index;
    work.unstaggered[index] = slice;
}

BT_KERNEL write_slices(bt_slice_work work)
{
    const bt_order &order = work.order;
    BT_FOR_EACH (slot, order.graph.node_count) {
        const int64_t first = order.slice_sums[slot];
        const int64_t parts = order.slice_sums[slot + 1] - first;
        const int64_t nodes = parts > 0 ? end_of_slice(order, slot) - slot : 0;
        for (int32_t part = 0; part < parts; part++) {
            write_slice(
                work, first + part,
                {(int32_t)slot, part, (int16_t)nodes, (int16_t)lanes_log2_in_slot(order, slot)});
        }
    }
}

BT_KERNEL stagger_parts(bt_slice_work work)
{
    BT_FOR_EACH (index, work.order.slices.count) {
        work.order.slices.slices[index] =
            work.unstaggered[low_bits(work.sorted_part_keys[index], work.slice_bits)];
    }
}

bt_slice_kernels bt_get_slice_kernels(void)
{
    return {BT_KERNEL_OF(key_nodes), BT_KERNEL_OF(count_slots), BT_KERNEL_OF(write_slices),
            BT_KERNEL_OF(stagger_parts)};
}
