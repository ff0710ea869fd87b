// Starting kernels from C. A kernel takes one struct, and runs in workgroups of BT_GROUP_SIZE.
#pragma once

#include "common/runtime.h"

BT_BEGIN_C

enum { BT_GROUP_SIZE = 256, BT_NARROWEST_WAVE = 32, BT_CLUSTER_RUN = 32 };

// The most that a kernel with BT_SIZED_SHARED may have in its other shared arrays.
enum { BT_OTHER_SHARED_BYTES = 256 };

// Made by BT_KERNEL_OF in kernel source. No entry: not in this build (BATON_DOUBLE_ONLY).
typedef struct {
    const void *entry;
    const char *name;
    size_t argument_bytes;
    // Whoever launches sets the rest.
    size_t shared_bytes; // for BT_SIZED_SHARED
    bool is_one_cluster; // all its workgroups
} bt_kernel;

#ifdef BATON_BACKEND_CUDA
// The most workgroups in a cluster, if each takes all the shared memory that it can: a power of
// two, or 0 where the device or this build's code has no clusters.
int bt_largest_cluster(const bt_device *device);
#endif

// Asynchronous. No groups, no launch.
rocsparse_status bt_launch(const bt_queue *queue, bt_kernel kernel, int64_t groups,
                           const void *arguments);

static inline int64_t bt_divide_up(int64_t count, int64_t divisor)
{
    return (count + divisor - 1) / divisor;
}

// Launches enough threads for `count` items of a BT_FOR_EACH loop.
static inline rocsparse_status bt_launch_over(const bt_queue *queue, bt_kernel kernel,
                                              int64_t count, const void *arguments)
{
    const int64_t groups = bt_divide_up(count, BT_GROUP_SIZE);
    const int64_t most = 32 * (int64_t)queue->device.compute_units;
    return bt_launch(queue, kernel, groups < most ? groups : most, arguments);
}

BT_END_C
