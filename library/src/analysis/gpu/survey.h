// What the analysis kernels share: totals over the rows, and the rows' sort keys.
#pragma once

#include "analysis/gpu/steps.h"
#include "common/gpu/handoff.h"

struct thread_totals {
    uint64_t values[BT_TOTAL_COUNT];
};

BT_DEVICE void note_largest(thread_totals &totals, int which, int64_t value)
{
    totals.values[which] = larger(totals.values[which], (uint64_t)value);
}

BT_DEVICE void note_first(thread_totals &totals, int which, bool found, int64_t row)
{
    note_largest(totals, which, found ? BT_NO_PIVOT - row : 0);
}

// One device atomic a workgroup and total: atomics on one address take turns across the whole chip.
// Every thread of the workgroup calls it.
BT_DEVICE void report_totals(const thread_totals &mine, bt_totals *totals)
{
    BT_SHARED(uint64_t, group, BT_TOTAL_COUNT);
    if (thread_id() < BT_TOTAL_COUNT) {
        group[thread_id()] = 0;
    }
    group_barrier();
    BT_UNROLL
    for (int which = 0; which < BT_SUM_COUNT; which++) {
        const uint64_t sum = wave_sum(mine.values[which], 1, wave_size());
        if (lane_id() == 0) {
            shared_add(&group[which], sum);
        }
    }
    BT_UNROLL
    for (int which = BT_SUM_COUNT; which < BT_TOTAL_COUNT; which++) {
        const uint32_t largest = wave_max((uint32_t)mine.values[which]);
        if (lane_id() == 0) {
            shared_max(&group[which], (uint64_t)largest);
        }
    }
    group_barrier();
    if (thread_id() < BT_SUM_COUNT) {
        device_add(&totals->values[thread_id()], group[thread_id()]);
    } else if (thread_id() < BT_TOTAL_COUNT) {
        device_max(&totals->values[thread_id()], group[thread_id()]);
    }
}

// A row gets the power of two that covers `lanes`, up to a whole wave.
BT_DEVICE int lanes_log2_for(int64_t lanes)
{
    int lanes_log2 = 0;
    while (1 << lanes_log2 < smaller(lanes, (int64_t)wave_size())) {
        lanes_log2++;
    }
    return lanes_log2;
}

BT_DEVICE int solve_lanes_log2(int64_t dependencies)
{
    return lanes_log2_for((dependencies + BT_ENTRIES_PER_LANE - 1) / BT_ENTRIES_PER_LANE);
}

BT_DEVICE uint64_t order_key(const bt_order_work &order, int level, int lanes_log2, int64_t row)
{
    return ((uint64_t)level << BT_LANE_BITS | lanes_log2) << order.row_bits | row;
}

BT_DEVICE int32_t row_in_slot(const bt_order_work &order, int64_t slot)
{
    return (int32_t)low_bits(order.sorted[slot], order.row_bits);
}

BT_DEVICE int level_in_slot(const bt_order_work &order, int64_t slot)
{
    return (int)(order.sorted[slot] >> order.row_bits >> BT_LANE_BITS);
}
