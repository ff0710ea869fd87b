// Cuts the sorted rows into slices.
#include "analysis/gpu/survey.h"

BT_DEVICE int lanes_log2_of(const bt_order_work &work, int64_t slot)
{
    return (int)low_bits(work.sorted[slot] >> work.row_bits, BT_LANE_BITS);
}

// Cuts fall where the level or the lanes change, and at multiples of a full slice: that needs no
// search for the start of the run, and aligns the results of a slice.
BT_DEVICE bool starts_slice(const bt_order_work &work, int64_t slot)
{
    const int rows_per_slice = wave_size() >> lanes_log2_of(work, slot);
    return (slot & (rows_per_slice - 1)) == 0 ||
           work.sorted[slot] >> work.row_bits != work.sorted[slot - 1] >> work.row_bits;
}

BT_KERNEL count_slices(bt_order_work work)
{
    BT_FOR_EACH (slot, (int64_t)work.rows + 1) {
        int64_t parts = slot < work.rows && starts_slice(work, slot);
        if (parts != 0 && work.factor_rows != nullptr) {
            parts = (int64_t)work.factor_rows[row_in_slot(work, slot)].panels * work.strips;
        }
        work.sums[slot] = parts;
    }
}

BT_KERNEL write_slices(bt_order_work work)
{
    BT_FOR_EACH (slot, work.rows) {
        const int64_t first = work.sums[slot];
        const int64_t parts = work.sums[slot + 1] - first;
        int64_t end = slot + 1;
        while (parts != 0 && end < work.rows && !starts_slice(work, end)) {
            end++;
        }
        for (int32_t part = 0; part < parts; part++) {
            work.slices[first + part] = {(int32_t)slot, part, (int16_t)(end - slot),
                                         (int16_t)lanes_log2_of(work, slot)};
        }
    }
}

bt_kernel bt_count_slices_kernel(void)
{
    return BT_KERNEL_OF(count_slices);
}

bt_kernel bt_write_slices_kernel(void)
{
    return BT_KERNEL_OF(write_slices);
}
