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

// The deepest level that a term needs.
BT_DEVICE int level_of_term(const bt_graph &graph, int64_t term)
{
    int level = 0;
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS; i++) {
        const int32_t need = graph.needs[term * BT_OPERANDS + i];
        level = larger(level, need >= 0 ? graph.levels[need] : 0);
    }
    return level;
}

// Calls visit(k, is_late, late ones before it) for each of the lane's terms, and returns the node's
// number of late ones. Every lane calls it.
template <typename Visit>
BT_DEVICE int for_each_term(const bt_order &order, const bt_slice &slice, const bt_node &node,
                            bool tells_late, Visit visit)
{
    const int level = level_in_slot(order, slice.first_slot);
    const int own = lane_in_node(slice);
    int late = 0;
    for (int k = own; wave_any(k < node.terms); k += 1 << slice.lanes_log2) {
        const bool is_late = tells_late && k < node.terms &&
                             level_of_term(order.graph, node.first_term + k) == level - 1;
        const uint64_t votes = wave_ballot(is_late) >> (lane_id() - own);
        if (k < node.terms) {
            visit(k, is_late, late + count_bits(low_bits(votes, own)));
        }
        const int last = (1 << slice.lanes_log2) - 1;
        late += count_bits(low_bits(votes, last)) + (int)(votes >> last & 1);
    }
    return late;
}

// Every lane calls it.
BT_DEVICE void pack_slice(const bt_entrywise_analysis &work, int64_t index)
{
    const bt_order &order = work.order;
    const bt_slice slice = order.slices.slices[index];
    const int32_t slot = has_node(slice) ? own_slot(slice) : slice.first_slot;
    const bt_node node = has_node(slice) ? order.graph.nodes[node_in_slot(order, slot)] : bt_node{};
    const int64_t first = first_term_in_slot(order, slot);
    const bool is_gated = wave_any(node.terms >= work.gated_terms);
    const bool parts = is_gated && work.sets_late_terms_apart &&
                       !wave_any(for_each_term(order, slice, node, true, [](int, bool, int) {}) >
                                 BT_TERMS_PER_LANE);
    // The gate is the latest pivot that comes a level before the first wait can end.
    const int gate_level = is_gated ? level_in_slot(order, slice.first_slot) - 2 - parts : -1;
    int32_t gate = -1;
    const int late = for_each_term(order, slice, node, parts, [&](int k, bool is_late, int before) {
        const int32_t *needs = order.graph.needs + (node.first_term + k) * BT_OPERANDS;
        bt_term &term = work.plan.terms[first + (is_late ? node.terms - 1 - before : k - before)];
        BT_UNROLL
        for (int i = 0; i < BT_OPERANDS; i++) {
            term.operands[i] = needs[i] >= 0 ? order.slot_of[needs[i]] : needs[i];
        }
        if (gate_level >= 0 && order.graph.levels[needs[BT_PIVOT]] <= gate_level) {
            gate = larger(gate, order.slot_of[needs[BT_PIVOT]]);
        }
    });
    gate = wave_max(gate);
    if (lane_id() == 0) {
        work.plan.gates[index] = gate;
    }
    if (leads_node(slice)) {
        const int32_t position = work.position_of[node_in_slot(order, slot)];
        work.plan.slots[slot] = {(int32_t)first, node.terms, position,
                                 is_diagonal(work.updates.rows, position), (int16_t)late};
    }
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
        pack_slice(work, index);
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
