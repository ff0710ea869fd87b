// Packs the structure of a graph of sums. The coefficients come with each refresh.
#include "precond/object/gpu/packed_terms.h"
#include "schedule/gpu/packing.h"

// The highest slot that a lane's share of the node needs, or -1.
BT_DEVICE int32_t latest_need(const bt_order &order, const bt_node &node, int lane, int lanes)
{
    int32_t latest = -1;
    for (int64_t k = lane; k < node.terms; k += lanes) {
        latest = larger(latest, order.slot_of[order.graph.needs[node.first_term + k]]);
    }
    return latest;
}

// The latest result that the slice's latest need has needed itself. Every lane calls it.
BT_DEVICE int32_t find_gate(const bt_packing &work, const bt_slice &slice, const bt_node &own)
{
    const bt_order &order = work.order;
    const int32_t need =
        wave_max(latest_need(order, own, lane_in_node(slice), 1 << slice.lanes_log2));
    if (need < 0) {
        return -1;
    }
    return wave_max(
        latest_need(order, order.graph.nodes[node_in_slot(order, need)], lane_id(), wave_size()));
}

BT_DEVICE void pack_term(const bt_packing &work, int32_t place, int64_t term)
{
    work.layout.needs[place] = work.order.slot_of[work.order.graph.needs[term]];
    work.layout.origins[place] = work.sums.origins[term];
}

BT_DEVICE void pack_slice(const bt_packing &work, int64_t index)
{
    const bt_order &order = work.order;
    const bt_slice slice = order.slices.slices[index];
    const int32_t number = has_node(slice) ? node_in_slot(order, own_slot(slice)) : -1;
    const bt_node node = number >= 0 ? order.graph.nodes[number] : bt_node{};
    const bt_node_row row = number >= 0 ? work.sums.rows[number] : bt_node_row{};
    const int lanes = 1 << slice.lanes_log2;
    bt_packed_slice packed;
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        packed.has_term[k] =
            (bt_lane_mask)wave_ballot(lane_in_node(slice) + k * lanes < node.terms);
    }
    packed.first_slot = slice.first_slot;
    packed.first_term = (int32_t)first_term_in_slot(order, slice.first_slot);
    packed.gate = find_gate(work, slice, node);
    packed.nodes = (uint8_t)slice.nodes;
    packed.lanes_log2 = (uint8_t)slice.lanes_log2;
    packed.traits = (wave_any(row.reads_input) ? BT_READS_INPUT : 0) |
                    (wave_any(row.writes_output) ? BT_WRITES_OUTPUT : 0) |
                    (wave_any(node.terms > BT_ENTRIES_PER_LANE * lanes) ? BT_IS_LONG : 0);
    if (lane_id() == 0) {
        work.layout.slices[index] = packed;
    }
    if (leads_node(slice)) {
        work.layout.rows[own_slot(slice)] = row;
    }
    int32_t places[BT_ENTRIES_PER_LANE];
    find_terms(packed, places);
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        if (places[k] >= 0) {
            pack_term(work, places[k], node.first_term + lane_in_node(slice) + k * lanes);
        }
    }
    for (int32_t k = BT_ENTRIES_PER_LANE * lanes + lane_in_node(slice); k < node.terms;
         k += lanes) {
        pack_term(work, packed.first_term + k, node.first_term + k);
    }
}

BT_DEVICE void pack_item(const bt_packing &work, int64_t index)
{
    const bt_item_role role = work.order.roles[index];
    const bt_node node = node_of_item(work.order, role);
    bt_packed_item item;
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        const int64_t term = term_of_item(node, role, k);
        item.sources[k] = work.order.sources[index * BT_ENTRIES_PER_LANE + k];
        work.layout.origins[work.layout.first_item_term + index * BT_ENTRIES_PER_LANE + k] =
            term >= 0 ? work.sums.origins[term] : (int32_t)BT_NO_TERM;
    }
    item.duty = role.duty;
    work.layout.items[index] = item;
    work.layout.item_slots[index] = role.slot;
}

BT_KERNEL pack_sums(bt_packing work)
{
    BT_FOR_EACH_SLICE (index, work.layout.slice_count) {
        pack_slice(arguments_afresh(work), index);
    }
    BT_FOR_EACH (index, work.layout.item_count) {
        pack_item(arguments_afresh(work), index);
    }
    if (group_id() == 0 && thread_id() == 0) {
        bt_packed_slice past_all = {};
        past_all.first_term = (int32_t)work.order.graph.term_count;
        work.layout.slices[work.layout.slice_count] = past_all;
        // The results start as zeros, so the first launch has the other parity.
        *work.layout.counter = (uint64_t)UINT32_MAX << 32;
    }
}

bt_kernel bt_pack_sums_kernel(void)
{
    return BT_KERNEL_OF(pack_sums);
}
