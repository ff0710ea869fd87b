// Lists a factorization's terms, groups them by node and packs them in level order.
#include "analysis/gpu/matches.h"
#include "analysis/gpu/survey.h"

BT_DEVICE int32_t row_at(const bt_flow_analysis &work, int64_t position)
{
    const bt_pattern &pattern = work.rows.pattern;
    return (int32_t)owner_of(pattern.major, pattern.rows, pattern.base, position);
}

// A node is given the level of the row of its last possible pivot, unless that is too early.
BT_DEVICE int32_t level_by_rows(const bt_flow_analysis &work, int32_t row, int64_t position)
{
    return work.rows.levels[smaller(row, work.rows.layout.columns[position])];
}

BT_DEVICE void list_term(const bt_flow_analysis &work, int64_t index, int32_t row, int64_t target,
                         int64_t left, int64_t right)
{
    const bt_factor_layout &layout = work.rows.layout;
    const int32_t pivot_row = layout.columns[left];
    work.listed[index] = {
        {(int32_t)left, (int32_t)diagonal_of(layout.rows[pivot_row]), (int32_t)right}};
    work.keys[index] = (uint64_t)target << BT_TERM_BITS | index;
    work.node_at[target] = 1;
    if (work.rows.levels[pivot_row] >= level_by_rows(work, row, target)) {
        *work.unordered = 1;
    }
}

BT_KERNEL list_terms(bt_flow_analysis work)
{
    const bt_factor_layout &layout = work.rows.layout;
    const bool hermitian = work.rows.hermitian;
    BT_FOR_EACH (entry, work.rows.pattern.entries) {
        const int32_t row_index = row_at(work, entry);
        const bt_factor_row row = layout.rows[row_index];
        if (entry == diagonal_of(row)) {
            work.node_at[entry] = 1;
        } else if (entry < diagonal_of(row)) {
            int64_t index = work.rows.term_starts[entry];
            if (hermitian) {
                list_term(work, index++, row_index, diagonal_of(row), entry, entry);
            }
            meeting rows = meet_rows(layout, row, entry, hermitian);
            while (find_shared_column(layout.columns, rows)) {
                list_term(work, index++, row_index, hermitian ? entry : rows.ours,
                          hermitian ? rows.ours : entry, rows.theirs);
            }
        }
    }
}

// The node at a position, or the position's complement.
BT_DEVICE int32_t operand_at(const bt_flow_analysis &work, int64_t position)
{
    const int64_t node = work.node_at[position];
    return (int32_t)(work.node_at[position + 1] > node ? node : ~position);
}

BT_KERNEL group_terms(bt_flow_analysis work)
{
    const int64_t entries = work.rows.pattern.entries;
    BT_FOR_EACH (index, work.terms) {
        const bt_term term = work.listed[low_bits(work.sorted[index], BT_TERM_BITS)];
        BT_UNROLL
        for (int k = 0; k < BT_OPERANDS; k++) {
            work.grouped[index].operands[k] = operand_at(work, term.operands[k]);
        }
    }
    BT_FOR_EACH (position, entries + 1) {
        const int32_t node = position < entries ? operand_at(work, position) : work.order.rows;
        if (node >= 0) {
            work.starts[node] = BT_OPERANDS * first_at_least({work.sorted, true}, 0, work.terms,
                                                             position << BT_TERM_BITS);
        }
        if (node >= 0 && position < entries) {
            work.nodes.levels[node] = level_by_rows(work, row_at(work, position), position);
        }
    }
}

BT_DEVICE int32_t terms_of(const bt_flow_analysis &work, int32_t node)
{
    return (int32_t)((work.starts[node + 1] - work.starts[node]) / BT_OPERANDS);
}

BT_KERNEL key_nodes(bt_flow_analysis work)
{
    BT_FOR_EACH (node, work.order.rows) {
        const int lanes =
            (terms_of(work, (int32_t)node) + BT_TERMS_PER_LANE - 1) / BT_TERMS_PER_LANE;
        work.order.keys[node] =
            order_key(work.order, work.nodes.levels[node], lanes_log2_for(lanes), node);
    }
}

BT_KERNEL place_nodes(bt_flow_analysis work)
{
    BT_FOR_EACH (slot, work.order.rows) {
        const int32_t node = row_in_slot(work.order, slot);
        work.slot_of[node] = (int32_t)slot;
        work.order.sums[slot] = terms_of(work, node);
    }
}

BT_DEVICE void pack_entry(const bt_flow_analysis &work, int64_t position)
{
    const bt_factor_layout &layout = work.rows.layout;
    const int32_t row = row_at(work, position);
    const int32_t column = layout.columns[position];
    const int32_t node = operand_at(work, position);
    bt_outcome outcome = {BT_NO_SLOT, column == row ? -2 - row : BT_NO_SLOT};
    if (node >= 0) {
        outcome.own = work.slot_of[node];
        work.nodes.slots[outcome.own] = {work.order.sums[outcome.own],
                                         (int32_t)(2 * position + (column == row)),
                                         terms_of(work, node)};
    }
    if (column < row) {
        outcome.pivot = work.slot_of[work.node_at[diagonal_of(layout.rows[column])]];
    }
    work.flow.outcomes[position] = outcome;
}

BT_KERNEL pack_terms(bt_flow_analysis work)
{
    BT_FOR_EACH (index, work.terms) {
        const int64_t node = work.node_at[work.sorted[index] >> BT_TERM_BITS];
        bt_term term = work.grouped[index];
        for (int32_t &operand : term.operands) {
            operand = operand >= 0 ? work.slot_of[operand] : operand;
        }
        const int64_t place = index - work.starts[node] / BT_OPERANDS;
        work.flow.terms[work.order.sums[work.slot_of[node]] + place] = term;
    }
    BT_FOR_EACH (position, work.rows.pattern.entries) {
        pack_entry(work, position);
    }
}

bt_kernel bt_list_terms_kernel(void)
{
    return BT_KERNEL_OF(list_terms);
}

bt_kernel bt_group_terms_kernel(void)
{
    return BT_KERNEL_OF(group_terms);
}

bt_kernel bt_key_nodes_kernel(void)
{
    return BT_KERNEL_OF(key_nodes);
}

bt_kernel bt_place_nodes_kernel(void)
{
    return BT_KERNEL_OF(place_nodes);
}

bt_kernel bt_pack_terms_kernel(void)
{
    return BT_KERNEL_OF(pack_terms);
}
