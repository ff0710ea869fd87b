#include "runtime/device.h"

#include "runtime/gpu/launch.h"

#include <hip/hip_runtime_api.h>

#include <stdio.h>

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

static hipError_t read_shared_bytes(bt_device *device)
{
#if defined(BATON_BACKEND_CUDA)
    return cudaDeviceGetAttribute(&device->shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                  device->id);
#elif defined(BATON_BACKEND_HIP)
    return hipDeviceGetAttribute(&device->shared_bytes, hipDeviceAttributeMaxSharedMemoryPerBlock,
                                 device->id);
#else
    device->shared_bytes = 64 * 1024; // as on gfx942
    return hipSuccess;
#endif
}

static rocsparse_status read_options(bt_queue *queue)
{
#if defined(BATON_BACKEND_CUDA)
    int major = 0;
    TRY_RUNTIME(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, queue->device.id),
                "reading the architecture");
    char architecture[16];
    snprintf(architecture, sizeof architecture, "sm_%d0", major);
    return bt_read_options(architecture, &queue->options);
#elif defined(BATON_BACKEND_HIP)
    hipDeviceProp_t properties;
    TRY_RUNTIME(hipGetDeviceProperties(&properties, queue->device.id), "reading the architecture");
    return bt_read_options(properties.gcnArchName, &queue->options);
#else
    return bt_read_options("", &queue->options);
#endif
}

rocsparse_status bt_queue_open(hipStream_t stream, bt_queue *queue)
{
    *queue = (bt_queue){.stream = stream};
    bt_device *device = &queue->device;
    device->most_groups = UINT32_MAX / BT_GROUP_SIZE; // HIP refuses 2^32 threads
    int count = 0;
    TRY_RUNTIME(hipGetDeviceCount(&count), "looking for a GPU");
    TRY_RUNTIME(count > 0 ? hipGetDevice(&device->id) : hipErrorNoDevice, "looking for a GPU");
    TRY_RUNTIME(hipDeviceGetAttribute(&device->wave_size, hipDeviceAttributeWarpSize, device->id),
                "reading the wave size");
    TRY_RUNTIME(hipDeviceGetAttribute(&device->compute_units, hipDeviceAttributeMultiprocessorCount,
                                      device->id),
                "counting compute units");
    TRY_RUNTIME(read_shared_bytes(device), "reading the size of shared memory");
#ifdef BATON_BACKEND_CUDA
    device->cluster_size = bt_largest_cluster(device);
#endif
    return read_options(queue);
}

rocsparse_status bt_current_device(int *device)
{
    return bt_runtime_status(hipGetDevice(device), "asking for the current device");
}

rocsparse_status bt_check_current_device(const bt_queue *queue)
{
    int current = 0;
    BT_TRY(bt_current_device(&current));
    if (current != queue->device.id) {
        return bt_fail(rocsparse_status_invalid_handle,
                       "the handle belongs to device %d, but device %d is current",
                       queue->device.id, current);
    }
    return rocsparse_status_success;
}

// The null stream cannot be captured. A stream that gives an error fails the work's launch too.
bool bt_is_captured(const bt_queue *queue)
{
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    if (queue->stream != NULL && hipStreamIsCapturing(queue->stream, &capture) != hipSuccess) {
        (void)hipGetLastError();
        return false;
    }
    return capture != hipStreamCaptureStatusNone;
}

// The host's runtime has no such call.
static int exchange_capture_mode(int mode)
{
#if defined(BATON_BACKEND_CUDA) || defined(BATON_BACKEND_HIP)
#ifdef BATON_BACKEND_CUDA
#define hipThreadExchangeStreamCaptureMode cudaThreadExchangeStreamCaptureMode
#endif
    hipStreamCaptureMode exchanged = (hipStreamCaptureMode)mode;
    (void)bt_runtime_status(hipThreadExchangeStreamCaptureMode(&exchanged),
                            "changing the mode of capture");
    return (int)exchanged;
#else
    return mode;
#endif
}

int bt_relax_capture(void)
{
    return exchange_capture_mode(hipStreamCaptureModeRelaxed);
}

void bt_restore_capture(int mode)
{
    (void)exchange_capture_mode(mode);
}

rocsparse_status bt_device_alloc(void **memory, size_t bytes)
{
    *memory = NULL;
    return bt_runtime_status(hipMalloc(memory, bytes), "allocating device memory");
}

void bt_device_free(void *memory)
{
    if (memory != NULL) {
        const int mode = bt_relax_capture();
        (void)bt_runtime_status(hipFree(memory), "freeing device memory");
        bt_restore_capture(mode);
    }
}

rocsparse_status bt_refuse_capture(const bt_queue *queue)
{
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    TRY_RUNTIME(hipStreamIsCapturing(queue->stream, &capture), "asking about the stream");
    if (capture != hipStreamCaptureStatusNone) {
        return bt_fail(rocsparse_status_internal_error,
                       "this call waits for the stream, so it cannot be captured in a graph");
    }
    return rocsparse_status_success;
}

static rocsparse_status start_copy(const bt_queue *queue, void *to, const void *from, size_t bytes,
                                   hipMemcpyKind kind)
{
    BT_TRY(bt_refuse_capture(queue)); // a graph would keep an address that is gone when it runs
    if (bytes > 0) {
        TRY_RUNTIME(hipMemcpyAsync(to, from, bytes, kind, queue->stream), "copying");
    }
    return rocsparse_status_success;
}

rocsparse_status bt_copy_to_host(const bt_queue *queue, void *host, const void *device,
                                 size_t bytes)
{
    BT_TRY(start_copy(queue, host, device, bytes, hipMemcpyDeviceToHost));
    return bt_synchronize(queue);
}

rocsparse_status bt_start_upload(const bt_queue *queue, void *device, const void *host,
                                 size_t bytes)
{
    return start_copy(queue, device, host, bytes, hipMemcpyHostToDevice);
}

rocsparse_status bt_copy_to_device(const bt_queue *queue, void *device, const void *host,
                                   size_t bytes)
{
    BT_TRY(bt_start_upload(queue, device, host, bytes));
    return bt_synchronize(queue);
}

rocsparse_status bt_copy_on_device(const bt_queue *queue, void *to, const void *from, size_t bytes)
{
    if (bytes == 0) {
        return rocsparse_status_success;
    }
    return bt_runtime_status(
        hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, queue->stream), "copying");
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
