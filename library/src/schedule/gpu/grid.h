// How many workgroups a kernel that takes tickets is started with.
#pragma once

#include "runtime/gpu/launch.h"

#include <math.h>

static inline int64_t bt_groups_for_waves(const bt_device *device, int64_t waves)
{
    return bt_divide_up(waves, BT_GROUP_SIZE / device->wave_size);
}

// Waves must run far enough ahead of the level in progress to have their loads done when its
// results arrive. Waves farther ahead than that only slow the hand-off down with their polls.
typedef struct {
    double levels;
    double most_groups; // for each compute unit
} bt_run_ahead;

static inline int64_t bt_groups_ahead(const bt_queue *queue, int64_t waves, int64_t levels,
                                      bt_run_ahead ahead)
{
    const int units = queue->device.compute_units;
    const int64_t fewest = (int64_t)(queue->options.costs.fewest_groups * units) + 1;
    const int64_t most = bt_count_of(ahead.most_groups * units);
    const int64_t all = bt_groups_for_waves(&queue->device, waves);
    int64_t groups = (int64_t)ceil(fmin((double)all * ahead.levels / (double)levels, 0x1p62));
    groups = groups < fewest ? fewest : groups;
    groups = groups > most ? most : groups;
    return groups < all ? groups : all;
}

static inline bt_run_ahead bt_usual_run_ahead(const bt_queue *queue)
{
    return (bt_run_ahead){queue->options.costs.levels_ahead, queue->options.costs.most_groups};
}

static inline int64_t bt_ticket_groups(const bt_queue *queue, int64_t waves, int64_t levels)
{
    return bt_groups_ahead(queue, waves, levels, bt_usual_run_ahead(queue));
}

// A second workgroup on a compute unit would slow the steps of the first with its polls.
static inline int64_t bt_cell_groups(const bt_device *device, int64_t tasks)
{
    return tasks < device->compute_units ? tasks : device->compute_units;
}
