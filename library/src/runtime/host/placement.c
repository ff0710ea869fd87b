// Calls that say where memory should lie, or which stream goes first. The host has one memory and
// no queue, so all that is left of them is their checks.
#include "runtime/host/internal.h"

#include <stdbool.h>

static hipError_t require(bool valid)
{
    return bt_host_result(valid ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipHostRegister(void *memory, size_t bytes, unsigned flags)
{
    (void)flags;
    return require(memory != NULL && bytes > 0);
}

hipError_t hipHostUnregister(void *memory)
{
    return require(memory != NULL);
}

hipError_t hipHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    if (device != NULL) {
        *device = host;
    }
    return require(device != NULL && host != NULL && flags == 0);
}

hipError_t hipMemPrefetchAsync(const void *memory, size_t bytes, int device, hipStream_t stream)
{
    (void)stream;
    if (device != 0 && device != hipCpuDeviceId) {
        return bt_host_result(hipErrorInvalidDevice);
    }
    return require(memory != NULL && bytes > 0);
}

hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least != NULL) {
        *least = 0;
    }
    if (greatest != NULL) {
        *greatest = 0;
    }
    return hipSuccess;
}

hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority)
{
    (void)priority;
    return hipStreamCreateWithFlags(stream, flags);
}
