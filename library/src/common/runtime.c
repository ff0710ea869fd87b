#include "common/runtime.h"

#include <hip/hip_runtime_api.h>

#include <stdlib.h>
#include <string.h>

#define TRY_RUNTIME(call, action) BT_TRY(bt_runtime_status(call, action))

static rocsparse_status status_of(hipError_t error)
{
    switch (error) {
    case hipErrorOutOfMemory:
        return rocsparse_status_memory_error;
    case hipErrorInvalidDevicePointer:
        return rocsparse_status_invalid_pointer;
    case hipErrorInvalidHandle:
        return rocsparse_status_invalid_handle;
    default:
        return rocsparse_status_internal_error;
    }
}

rocsparse_status bt_runtime_status(int error, const char *action)
{
    if (error == hipSuccess) {
        return rocsparse_status_success;
    }
    (void)hipGetLastError(); // or the caller's next check of a launch would report it again
    return bt_fail(status_of((hipError_t)error), "%s: %s", action,
                   hipGetErrorString((hipError_t)error));
}

static rocsparse_status read_handoff(bt_handoff *handoff)
{
    static const char *const names[] = {[BT_HANDOFF_AUTO] = "auto",
                                        [BT_HANDOFF_VALUE] = "value",
                                        [BT_HANDOFF_FLAG] = "flag",
                                        [BT_HANDOFF_FENCE] = "fence"};
    const char *setting = getenv("BATON_HANDOFF");
    if (setting == NULL || setting[0] == '\0') {
        setting = names[BT_HANDOFF_AUTO];
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(setting, names[i]) == 0) {
            *handoff = (bt_handoff)i;
            return rocsparse_status_success;
        }
    }
    return bt_fail(rocsparse_status_invalid_value,
                   "BATON_HANDOFF is '%s', not auto, value, flag or fence", setting);
}

rocsparse_status bt_device_open(bt_device *device)
{
    *device = (bt_device){0};
    BT_TRY(read_handoff(&device->handoff));
    int count = 0;
    TRY_RUNTIME(hipGetDeviceCount(&count), "looking for a GPU");
    TRY_RUNTIME(count > 0 ? hipGetDevice(&device->id) : hipErrorNoDevice, "looking for a GPU");
    TRY_RUNTIME(hipDeviceGetAttribute(&device->wave_size, hipDeviceAttributeWarpSize, device->id),
                "reading the wave size");
    TRY_RUNTIME(hipDeviceGetAttribute(&device->compute_units, hipDeviceAttributeMultiprocessorCount,
                                      device->id),
                "counting compute units");
    return rocsparse_status_success;
}

rocsparse_status bt_device_alloc(void **memory, size_t bytes)
{
    *memory = NULL;
    return bt_runtime_status(hipMalloc(memory, bytes), "allocating device memory");
}

void bt_device_free(void *memory)
{
    if (memory != NULL) {
        (void)bt_runtime_status(hipFree(memory), "freeing device memory");
    }
}

static rocsparse_status copy(const bt_queue *queue, void *to, const void *from, size_t bytes,
                             hipMemcpyKind kind)
{
    // A graph would keep the address of host memory that is gone when it runs.
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    TRY_RUNTIME(hipStreamIsCapturing(queue->stream, &capture), "copying");
    if (capture != hipStreamCaptureStatusNone) {
        return bt_fail(rocsparse_status_internal_error,
                       "this call waits for the stream, so it cannot be captured in a graph");
    }
    if (bytes > 0) {
        TRY_RUNTIME(hipMemcpyAsync(to, from, bytes, kind, queue->stream), "copying");
    }
    return bt_synchronize(queue);
}

rocsparse_status bt_copy_to_host(const bt_queue *queue, void *host, const void *device,
                                 size_t bytes)
{
    return copy(queue, host, device, bytes, hipMemcpyDeviceToHost);
}

rocsparse_status bt_copy_to_device(const bt_queue *queue, void *device, const void *host,
                                   size_t bytes)
{
    return copy(queue, device, host, bytes, hipMemcpyHostToDevice);
}

rocsparse_status bt_fill_bytes(const bt_queue *queue, void *device, int byte, size_t bytes)
{
    if (bytes == 0) {
        return rocsparse_status_success;
    }
    return bt_runtime_status(hipMemsetAsync(device, byte, bytes, queue->stream), "filling memory");
}

rocsparse_status bt_synchronize(const bt_queue *queue)
{
    return bt_runtime_status(hipStreamSynchronize(queue->stream), "waiting for the stream");
}
