// A kernel as the host sees it. It takes one struct, and runs in workgroups of BT_GROUP_SIZE.
#pragma once

#include "common/status.h"
#include "common/view.h"

enum { BT_GROUP_SIZE = 256, BT_NARROWEST_WAVE = 32 };

// In a cluster, so many consecutive results lie in the shared memory of one workgroup.
enum { BT_CLUSTER_STRIDE = 32 };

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
