// Sorts a factorization's slices by level, by neighbourhood, then by part.
#include "analysis/gpu/survey.h"

BT_KERNEL key_parts(bt_part_work work)
{
    BT_FOR_EACH (index, work.slices.count) {
        const bt_slice slice = work.slices.slices[index];
        // Both terms only grow with the slot, so no two levels share a sum.
        const uint64_t neighbourhood = level_in_slot(work.order, slice.first_slot) +
                                       (uint64_t)slice.first_slot / BT_NEIGHBOURING_ROWS;
        const uint64_t part = smaller(slice.part, (1 << BT_PART_BITS) - 1);
        work.keys[index] = (neighbourhood << BT_PART_BITS | part) << work.index_bits | index;
        work.copies[index] = slice;
    }
}

BT_KERNEL move_parts(bt_part_work work)
{
    BT_FOR_EACH (index, work.slices.count) {
        work.slices.slices[index] = work.copies[low_bits(work.sorted[index], work.index_bits)];
    }
}

bt_kernel bt_key_parts_kernel(void)
{
    return BT_KERNEL_OF(key_parts);
}

bt_kernel bt_move_parts_kernel(void)
{
    return BT_KERNEL_OF(move_parts);
}
