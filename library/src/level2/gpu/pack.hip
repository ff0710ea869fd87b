// Writes a triangle's entries in slot order, and the items of its cells.
#include "level2/gpu/pack.h"
#include "schedule/gpu/packing.h"
#include "schedule/gpu/view_entries.h"

// A node's first term has the number of its row's first entry.
BT_DEVICE uint64_t position_at(const bt_solve_packing &work, const bt_node &row, int32_t offset)
{
    return position_of(work.triangle.view, row.first_term + offset);
}

BT_DEVICE void pack_slice(const bt_solve_packing &work, const bt_slice &slice)
{
    const bt_solve_layout &layout = work.layout;
    const int32_t slot = own_slot(slice);
    const int32_t row = node_in_slot(work.order, slot);
    const bt_node node = work.order.graph.nodes[row];
    const int64_t start = first_term_in_slot(work.order, slot) + slot;
    for (int64_t k = lane_in_node(slice); k < node.terms; k += 1 << slice.lanes_log2) {
        const int64_t term = node.first_term + k;
        layout.entries[start + 1 + k] = position_at(work, node, work.triangle.term_offsets[term])
                                            << layout.slot_bits |
                                        work.order.slot_of[work.order.graph.needs[term]];
    }
    if (leads_node(slice)) {
        const int32_t diagonal = work.triangle.diagonal_offsets[row];
        layout.entries[start] = diagonal != BT_NO_DIAGONAL
                                    ? position_at(work, node, diagonal) << layout.slot_bits | slot
                                    : BT_NO_ENTRY;
        layout.slots[slot] = {start, row, node.terms};
    }
}

BT_DEVICE bt_solve_item pack_item(const bt_solve_packing &work, int64_t index)
{
    const bt_item_role role = work.order.roles[index];
    const bt_node node = node_of_item(work.order, role);
    bt_solve_item item;
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        const int64_t term = term_of_item(node, role, k);
        item.positions[k] =
            term >= 0 ? (uint32_t)position_at(work, node, work.triangle.term_offsets[term])
                      : BT_NO_POSITION;
        item.sources[k] = work.order.sources[index * BT_ENTRIES_PER_LANE + k];
    }
    item.duty = role.duty;
    item.slot = role.slot;
    item.row = role.slot >= 0 ? node_in_slot(work.order, role.slot) : -1;
    const int32_t diagonal =
        role.slot >= 0 ? work.triangle.diagonal_offsets[item.row] : (int32_t)BT_NO_DIAGONAL;
    item.diagonal =
        diagonal != BT_NO_DIAGONAL ? (uint32_t)position_at(work, node, diagonal) : BT_NO_POSITION;
    return item;
}

BT_KERNEL pack_solve(bt_solve_packing work)
{
    BT_FOR_EACH_SLICE (index, work.order.slices.count) {
        const bt_slice slice = work.order.slices.slices[index];
        if (has_node(slice)) {
            pack_slice(work, slice);
        }
    }
    BT_FOR_EACH (index, work.order.item_count) {
        work.layout.items[index] = pack_item(work, index);
    }
}

bt_kernel bt_pack_solve_kernel(void)
{
    return BT_KERNEL_OF(pack_solve);
}
