// Turns the updates into a graph of entries, and packs that in slot order.
#include "precond/gpu/entrywise/plan.h"
#include "precond/gpu/row_entries.h"
#include "schedule/gpu/packing.h"

BT_DEVICE bool is_diagonal(const bt_factor_rows &rows, int64_t position)
{
    return rows.row_of[position] == rows.columns[position];
}

BT_KERNEL mark_nodes(bt_entrywise_analysis work)
{
    const bt_updates &updates = work.updates;
    const int64_t entries = updates.rows.pattern.entries;
    BT_FOR_EACH (position, entries + 1) {
        work.nodes_before[position] =
            position < entries && (is_diagonal(updates.rows, position) ||
                                   updates.starts[position + 1] > updates.starts[position]);
    }
}

// The node at a position, or the position's complement.
BT_DEVICE int32_t need_at(const bt_entrywise_analysis &work, int64_t position)
{
    const int64_t node = work.nodes_before[position];
    return (int32_t)(work.nodes_before[position + 1] > node ? node : ~position);
}

BT_DEVICE int32_t pivot_node(const bt_entrywise_analysis &work, int32_t column)
{
    return (int32_t)work.nodes_before[diagonal_of(work.updates.rows.rows[column])];
}

BT_KERNEL describe_nodes(bt_entrywise_analysis work)
{
    const bt_updates &updates = work.updates;
    const bt_factor_rows &rows = updates.rows;
    const bt_graph &graph = work.order.graph;
    BT_FOR_EACH (term, graph.term_count) {
        const bt_update update = updates.list[term];
        int32_t *needs = graph.needs + term * BT_OPERANDS;
        needs[BT_LEFT] = need_at(work, update.left);
        needs[BT_PIVOT] = pivot_node(work, rows.columns[update.left]);
        needs[BT_RIGHT] = need_at(work, update.right);
    }
    BT_FOR_EACH (position, rows.pattern.entries) {
        const int32_t node = need_at(work, position);
        if (node >= 0) {
            const int64_t first = updates.starts[position];
            const int32_t terms = (int32_t)(updates.starts[position + 1] - first);
            graph.nodes[node] = {first, terms, (terms + BT_TERMS_PER_LANE - 1) / BT_TERMS_PER_LANE,
                                 1};
            graph.levels[node] =
                rows.levels[smaller(rows.row_of[position], rows.columns[position])];
            work.position_of[node] = (int32_t)position;
        }
    }
}

BT_DEVICE void pack_slice(const bt_entrywise_analysis &work, const bt_slice &slice)
{
    const bt_order &order = work.order;
    const int32_t slot = own_slot(slice);
    const bt_node node = order.graph.nodes[node_in_slot(order, slot)];
    const int64_t first = first_term_in_slot(order, slot);
    for (int k = lane_in_node(slice); k < node.terms; k += 1 << slice.lanes_log2) {
        BT_UNROLL
        for (int i = 0; i < BT_OPERANDS; i++) {
            const int32_t need = order.graph.needs[(node.first_term + k) * BT_OPERANDS + i];
            work.plan.terms[first + k].operands[i] = need >= 0 ? order.slot_of[need] : need;
        }
    }
    if (leads_node(slice)) {
        const int32_t position = work.position_of[node_in_slot(order, slot)];
        work.plan.slots[slot] = {(int32_t)first, node.terms, position,
                                 is_diagonal(work.updates.rows, position)};
    }
}

// The latest pivot that is not of the level just before. Every lane calls it.
BT_DEVICE int32_t find_gate(const bt_entrywise_analysis &work, const bt_slice &slice)
{
    const bt_order &order = work.order;
    const int level = level_in_slot(order, slice.first_slot);
    const bt_node node =
        has_node(slice) ? order.graph.nodes[node_in_slot(order, own_slot(slice))] : bt_node{};
    int32_t gate = -1;
    for (int k = lane_in_node(slice); node.terms >= work.gated_terms && k < node.terms;
         k += 1 << slice.lanes_log2) {
        const int32_t pivot = order.graph.needs[(node.first_term + k) * BT_OPERANDS + BT_PIVOT];
        gate = larger(gate, order.graph.levels[pivot] < level - 1 ? order.slot_of[pivot] : -1);
    }
    return wave_max(gate);
}

BT_DEVICE int32_t constant_in(const bt_graph &graph, int64_t term, int operand)
{
    const int32_t need = term >= 0 ? graph.needs[term * BT_OPERANDS + operand] : 0;
    return need < 0 ? ~need : (int32_t)BT_NO_CONSTANT;
}

BT_DEVICE bt_entrywise_item pack_item(const bt_entrywise_analysis &work, int64_t index)
{
    const bt_order &order = work.order;
    const bt_item_role role = order.roles[index];
    const bt_node node = node_of_item(order, role);
    bt_entrywise_item item;
    BT_UNROLL
    for (int k = 0; k < BT_TERMS_PER_LANE; k++) {
        item.constants[k][0] = constant_in(order.graph, term_of_item(node, role, k), BT_LEFT);
        item.constants[k][1] = constant_in(order.graph, term_of_item(node, role, k), BT_RIGHT);
    }
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
        item.sources[i] = order.sources[index * BT_OPERANDS_PER_LANE + i];
    }
    item.duty = role.duty;
    item.slot = role.slot;
    item.position = role.slot >= 0 ? work.position_of[node_in_slot(order, role.slot)] : 0;
    item.is_diagonal = is_diagonal(work.updates.rows, item.position);
    return item;
}

BT_DEVICE bt_outcome outcome_at(const bt_entrywise_analysis &work, int64_t position)
{
    const bt_factor_rows &rows = work.updates.rows;
    const int32_t node = need_at(work, position);
    const int32_t column = rows.columns[position];
    const int32_t none = BT_NO_SLOT;
    return {node >= 0 ? work.order.slot_of[node] : none,
            column <= rows.row_of[position] ? work.order.slot_of[pivot_node(work, column)] : none};
}

BT_KERNEL pack_nodes(bt_entrywise_analysis work)
{
    BT_FOR_EACH_SLICE (index, work.order.slices.count) {
        const bt_slice slice = work.order.slices.slices[index];
        if (has_node(slice)) {
            pack_slice(work, slice);
        }
        const int32_t gate = find_gate(work, slice);
        if (lane_id() == 0) {
            work.plan.gates[index] = gate;
        }
    }
    BT_FOR_EACH (index, work.order.item_count) {
        work.plan.items[index] = pack_item(work, index);
    }
    BT_FOR_EACH (position, work.plan.entries) {
        work.plan.outcomes[position] = outcome_at(work, position);
    }
}

bt_entrywise_kernels bt_get_entrywise_kernels(void)
{
    return {BT_KERNEL_OF(mark_nodes), BT_KERNEL_OF(describe_nodes), BT_KERNEL_OF(pack_nodes)};
}
