// Where a lane stands in a slice. The first lane of a node leads it: it publishes the result.
#pragma once

#include "common/gpu/wave.h"
#include "schedule/gpu/slice_layout.h"

BT_DEVICE int node_in_slice(const bt_slice &slice)
{
    return lane_id() >> slice.lanes_log2;
}

BT_DEVICE int lane_in_node(const bt_slice &slice)
{
    return lane_id() & ((1 << slice.lanes_log2) - 1);
}

BT_DEVICE bool has_node(const bt_slice &slice)
{
    return node_in_slice(slice) < slice.nodes;
}

BT_DEVICE bool leads_node(const bt_slice &slice)
{
    return has_node(slice) && lane_in_node(slice) == 0;
}

BT_DEVICE int32_t own_slot(const bt_slice &slice)
{
    return slice.first_slot + node_in_slice(slice);
}

// From an array by slot. All zero for a lane past the slice's nodes.
template <typename Record>
BT_DEVICE Record own_record(const Record *by_slot, const bt_slice &slice)
{
    return has_node(slice) ? by_slot[own_slot(slice)] : Record{};
}

// For kernels that pack: visits each slice with a whole wave, whose lanes stand as they will later.
#define BT_FOR_EACH_SLICE(index, count)                                                            \
    for (int64_t index = group_id() * waves_per_group() + wave_id(); (index) < (count);            \
         (index) += group_count() * waves_per_group())
