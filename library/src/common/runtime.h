// The device, its memory and its streams.
#pragma once

#include "common/costs.h"
#include "common/status.h"
#include "common/view.h"

BT_BEGIN_C

typedef enum { BT_HANDOFF_AUTO, BT_HANDOFF_VALUE, BT_HANDOFF_FLAG, BT_HANDOFF_FENCE } bt_handoff;

typedef enum { BT_PLAN_AUTO, BT_PLAN_SLICES, BT_PLAN_BANDS, BT_PLAN_TILES } bt_plan_choice;

typedef enum { BT_CLUSTER_AUTO, BT_CLUSTER_OFF, BT_CLUSTER_ON } bt_cluster_choice;

typedef struct {
    int id;
    int wave_size;
    int compute_units;
    int cluster_size;          // the most workgroups in a cluster; 0: there are no clusters
    int shared_bytes;          // the most that a workgroup can have
    bt_handoff handoff;        // from BATON_HANDOFF
    bt_plan_choice plan;       // from BATON_PLAN
    bt_cluster_choice cluster; // from BATON_CLUSTER
    bt_costs costs;
} bt_device;

// Where work goes.
typedef struct {
    bt_device device;
    hipStream_t stream;
} bt_queue;

// Describes the current device. Fails where there is none, or on a bad setting.
rocsparse_status bt_device_open(bt_device *device);

// The status for a hipError_t; a failure is logged as one of `action`.
rocsparse_status bt_runtime_status(int error, const char *action);

rocsparse_status bt_current_device(int *device);

// Gives invalid_handle unless the queue's device is the calling thread's current one.
rocsparse_status bt_check_current_device(const bt_queue *queue);

// Whether work on the queue goes into a graph.
bool bt_is_captured(const bt_queue *queue);

rocsparse_status bt_device_alloc(void **memory, size_t bytes);

// Waits for queued work, so nothing is freed under a running kernel. Takes NULL.
void bt_device_free(void *memory);

// Both copies are ordered on the stream, and have ended on return.
rocsparse_status bt_copy_to_host(const bt_queue *queue, void *host, const void *device,
                                 size_t bytes);
rocsparse_status bt_copy_to_device(const bt_queue *queue, void *device, const void *host,
                                   size_t bytes);

// Asynchronous.
rocsparse_status bt_fill_bytes(const bt_queue *queue, void *device, int byte, size_t bytes);

rocsparse_status bt_synchronize(const bt_queue *queue);

BT_END_C
