// Where a lane stands in a slice, in solves and flows alike.
#pragma once

#include "analysis/gpu/layout.h"
#include "common/gpu/wave.h"

BT_DEVICE int member_in(const bt_slice &slice)
{
    return lane_id() >> slice.lanes_log2;
}

BT_DEVICE int seat_in(const bt_slice &slice)
{
    return lane_id() & ((1 << slice.lanes_log2) - 1);
}

BT_DEVICE bool leads_row(const bt_slice &slice)
{
    return member_in(slice) < slice.rows && seat_in(slice) == 0;
}

// Empty for a lane past the slice's rows.
BT_DEVICE bt_slot slot_of(const bt_slot *slots, const bt_slice &slice)
{
    const int member = member_in(slice);
    return member < slice.rows ? slots[slice.first_slot + member] : bt_slot{};
}
