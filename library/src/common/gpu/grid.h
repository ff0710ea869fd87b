// How many workgroups a kernel that takes tickets is started with.
#pragma once

#include "common/gpu/launch.h"

static inline int64_t bt_groups_for_waves(const bt_device *device, int64_t waves)
{
    return bt_divide_up(waves, BT_GROUP_SIZE / device->wave_size);
}

// Waves must run far enough ahead of the level in progress to have their loads done when its
// results arrive. Waves farther ahead than that only slow the hand-off down with their polls.
static inline int64_t bt_ticket_groups(const bt_device *device, int64_t waves, int64_t levels)
{
    const int64_t levels_ahead = 12;
    const int64_t fewest = device->compute_units / 3 + 1;
    const int64_t most = 4 * (int64_t)device->compute_units; // more only crowd the caches
    const int64_t all = bt_groups_for_waves(device, waves);
    int64_t groups = bt_divide_up(all * levels_ahead, levels);
    groups = groups < fewest ? fewest : groups;
    groups = groups > most ? most : groups;
    return groups < all ? groups : all;
}

// A second workgroup on a compute unit would slow the steps of the first with its polls.
static inline int64_t bt_cell_groups(const bt_device *device, int64_t tasks)
{
    return tasks < device->compute_units ? tasks : device->compute_units;
}
