// Starting kernels from C.
#pragma once

#include "common/gpu/kernel.h"
#include "runtime/device.h"

BT_BEGIN_C

#ifdef BATON_BACKEND_CUDA
// The most workgroups in a cluster, if each takes all the shared memory that it can: a power of
// two, or 0 where the device or this build's code has no clusters.
int bt_largest_cluster(const bt_device *device);

// Like bt_launch, with all workgroups in one cluster. A stream that has only part of the device may
// have no room for it, which is no failure.
rocsparse_status bt_launch_cluster(const bt_queue *queue, bt_kernel kernel, int groups,
                                   const void *arguments, bool *placed);
#endif

// Asynchronous. No groups, no launch.
rocsparse_status bt_launch(const bt_queue *queue, bt_kernel kernel, int64_t groups,
                           const void *arguments);

// Enough workgroups for `count` items of a BT_FOR_EACH loop.
static inline int64_t bt_groups_over(const bt_device *device, int64_t count)
{
    const int64_t groups = bt_divide_up(count, BT_GROUP_SIZE);
    const int64_t most = 32 * (int64_t)device->compute_units;
    return groups < most ? groups : most;
}

static inline rocsparse_status bt_launch_over(const bt_queue *queue, bt_kernel kernel,
                                              int64_t count, const void *arguments)
{
    return bt_launch(queue, kernel, bt_groups_over(&queue->device, count), arguments);
}

BT_END_C
