// Measures the levels for the planner, and gives the rows their lanes in the cells that it chose.
#include "analysis/gpu/survey.h"
#include "common/gpu/indices.h"

BT_DEVICE int64_t range_of(const bt_cell_analysis &work, int32_t row)
{
    return (int64_t)(work.upper ? work.order.rows - 1 - row : row) >> work.range_log2;
}

// A slice's rows mostly share a range, so a thread adds them up before its atomics.
BT_KERNEL tally_levels(bt_cell_analysis work)
{
    BT_FOR_EACH (index, work.slices.count) {
        const bt_slice slice = work.slices.slices[index];
        const int level = level_in_slot(work.order, slice.first_slot);
        if (index == 0 || level_in_slot(work.order, slice.first_slot - 1) != level) {
            work.heads[level].first_slice = (int32_t)index;
        }
        if (work.layout.slots[slice.first_slot].dependencies > work.per_lane * wave_size()) {
            work.heads[level].has_long_row = 1;
        }
        const int end = slice.first_slot + slice.rows;
        uint64_t rows = 0;
        for (int slot = slice.first_slot; slot < end; slot++) {
            const int64_t range = range_of(work, row_in_slot(work.order, slot));
            rows++;
            if (slot + 1 == end || range_of(work, row_in_slot(work.order, slot + 1)) != range) {
                bt_tally &tally = work.tallies[(int64_t)level * work.ranges + range];
                device_add(&tally.lanes, rows << slice.lanes_log2);
                device_max(&tally.most_lanes, (uint64_t)1 << slice.lanes_log2);
                rows = 0;
            }
        }
    }
}

// The slots are sorted by level, lanes and row, so those of one range with the same lanes are a
// run.
BT_DEVICE entry_range slots_alike(const bt_cell_analysis &work, int level, int lanes_log2,
                                  int64_t range)
{
    const int64_t rows = work.order.rows;
    const int64_t from = range << work.range_log2;
    const int64_t to = smaller((range + 1) << work.range_log2, rows);
    const bt_indices keys = {work.order.sorted, true};
    const int64_t key = (int64_t)order_key(work.order, level, lanes_log2, 0);
    const int64_t first = first_at_least(keys, 0, rows, key + (work.upper ? rows - to : from));
    const int64_t bound = smaller(first + BT_LANES_PER_THREAD * BT_GROUP_SIZE, rows);
    return {first, first_at_least(keys, first, bound, key + (work.upper ? rows - from : to)),
            false};
}

// Until the cell is packed, a lane's sources hold its depth and its seat in the row.
BT_KERNEL seat_rows(bt_cell_analysis work)
{
    BT_FOR_EACH (slot, work.order.rows) {
        const int32_t row = row_in_slot(work.order, slot);
        const int level = level_in_slot(work.order, slot);
        const int64_t range = range_of(work, row);
        const bt_seating seating = work.seatings[(int64_t)level * work.ranges + range];
        int64_t lane = seating.first_lane;
        if (lane >= 0) {
            const int own =
                (int)low_bits(work.order.sorted[slot] >> work.order.row_bits, BT_LANE_BITS);
            for (int log2 = own; 1 << log2 <= seating.most_lanes; log2++) {
                const entry_range alike = slots_alike(work, level, log2, range);
                lane += ((log2 == own ? slot : alike.end) - alike.first) << log2;
            }
            for (int seat = 0; seat < 1 << own; seat++) {
                bt_cell_lane &seated = work.cells.lanes[lane + seat];
                seated.sources[0] = seating.depth;
                seated.sources[1] = (uint16_t)seat;
                seated.duty.lanes_log2 = (uint8_t)own;
                seated.duty.barriers = seating.barriers;
                seated.row = row;
                seated.slot = (int32_t)slot;
            }
        }
        work.lane_of[slot] = (int32_t)lane;
    }
}

bt_kernel bt_tally_levels_kernel(void)
{
    return BT_KERNEL_OF(tally_levels);
}

bt_kernel bt_seat_rows_kernel(void)
{
    return BT_KERNEL_OF(seat_rows);
}
