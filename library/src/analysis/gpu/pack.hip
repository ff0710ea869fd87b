// Writes a triangle's entries in level order.
#include "analysis/gpu/survey.h"

BT_KERNEL place_rows(bt_solve_analysis work)
{
    BT_FOR_EACH (slot, work.view.rows) {
        const int32_t row = row_in_slot(work.order, slot);
        work.slot_of[row] = (int32_t)slot;
        work.order.sums[slot] = 1 + (int64_t)work.dependencies[row];
    }
}

BT_KERNEL pack_entries(bt_solve_analysis work)
{
    const bt_row_view &view = work.view;
    const bt_solve_layout &layout = work.layout;
    BT_FOR_EACH (slot, view.rows) {
        const int32_t row = row_in_slot(work.order, slot);
        const int64_t start = work.order.sums[slot];
        const int64_t first = index_at(view.starts, row) - view.base;
        const int64_t end = index_at(view.starts, row + 1) - view.base;
        uint64_t diagonal = BT_NO_ENTRY;
        int32_t packed = 0;
        for (int64_t i = 0; i < end - first; i++) {
            const int64_t entry = view.upper ? end - 1 - i : first + i;
            const int64_t column = index_at(view.columns, entry) - view.base;
            if (view.upper ? column < row : column > row) {
                continue;
            }
            const uint64_t position =
                view.keys != nullptr ? low_bits(view.keys[entry], view.position_bits) : entry;
            const uint64_t word = position << layout.slot_bits | (uint32_t)work.slot_of[column];
            if (column == row) {
                diagonal = word;
            } else {
                packed++;
                layout.entries[start + packed] = word;
            }
        }
        layout.entries[start] = diagonal;
        layout.slots[slot] = {start, row, packed};
    }
}

bt_kernel bt_place_rows_kernel(void)
{
    return BT_KERNEL_OF(place_rows);
}

bt_kernel bt_pack_entries_kernel(void)
{
    return BT_KERNEL_OF(pack_entries);
}
