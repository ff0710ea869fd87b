// The device, its memory and its streams.
#pragma once

#include "common/status.h"
#include "common/view.h"
#include "runtime/options.h"

BT_BEGIN_C

typedef struct {
    int id;
    int wave_size;
    int compute_units;
    int cluster_size; // the most workgroups in a cluster; 0: there are no clusters
    int shared_bytes; // the most that a workgroup can have
    int most_groups;  // in one launch
} bt_device;

// Where work goes, and how it is to be done.
typedef struct {
    bt_device device;
    bt_options options;
    hipStream_t stream;
    struct bt_pool *pool; // for temporary memory; the queue's owner sets it
} bt_queue;

// For the current device, with the environment's options. Fails where there is no device, or on a
// bad setting.
rocsparse_status bt_queue_open(hipStream_t stream, bt_queue *queue);

// The status for a hipError_t; a failure is logged as one of `action`.
rocsparse_status bt_runtime_status(int error, const char *action);

rocsparse_status bt_current_device(int *device);

// Gives invalid_handle unless the queue's device is the calling thread's current one.
rocsparse_status bt_check_current_device(const bt_queue *queue);

// Whether work on the queue goes into a graph.
bool bt_is_captured(const bt_queue *queue);

// For calls that wait for the stream, which a graph cannot do.
rocsparse_status bt_refuse_capture(const bt_queue *queue);

// While a capture is open, allocating and freeing fail and end it, unless the calling thread has
// relaxed its mode. The first gives what the second takes.
int bt_relax_capture(void);
void bt_restore_capture(int mode);

// Of all device memory that the library allocates.
enum { BT_ALIGNMENT = 256 };

static inline size_t bt_aligned(size_t bytes)
{
    return (bytes + BT_ALIGNMENT - 1) / BT_ALIGNMENT * BT_ALIGNMENT;
}

rocsparse_status bt_device_alloc(void **memory, size_t bytes);

// Waits for queued work, so nothing is freed under a running kernel. Takes NULL, and leaves an open
// capture alone.
void bt_device_free(void *memory);

// Both copies are ordered on the stream, and have ended on return.
rocsparse_status bt_copy_to_host(const bt_queue *queue, void *host, const void *device,
                                 size_t bytes);
rocsparse_status bt_copy_to_device(const bt_queue *queue, void *device, const void *host,
                                   size_t bytes);

// Asynchronous. The host's memory must last until the stream is next waited for.
rocsparse_status bt_start_upload(const bt_queue *queue, void *device, const void *host,
                                 size_t bytes);

// Asynchronous.
rocsparse_status bt_copy_on_device(const bt_queue *queue, void *to, const void *from, size_t bytes);

// Asynchronous.
rocsparse_status bt_fill_bytes(const bt_queue *queue, void *device, int byte, size_t bytes);

rocsparse_status bt_synchronize(const bt_queue *queue);

BT_END_C
