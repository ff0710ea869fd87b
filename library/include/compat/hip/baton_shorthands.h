// HIP calls that are other calls by another name, on any back end.
#pragma once

#include <stddef.h>
#include <stdio.h>

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;

static inline hipError_t hipInit(unsigned flags)
{
    int count = 0;
    return flags == 0 ? hipGetDeviceCount(&count) : hipErrorInvalidValue;
}

static inline hipError_t hipRuntimeGetVersion(int *version)
{
    if (!version) {
        return hipErrorInvalidValue;
    }
    *version = HIP_VERSION;
    return hipSuccess;
}

static inline hipError_t hipDriverGetVersion(int *version)
{
    return hipRuntimeGetVersion(version);
}

static inline hipError_t hipDeviceGetName(char *name, int bytes, hipDevice_t device)
{
    hipDeviceProp_t properties;
    const hipError_t error =
        name && bytes > 0 ? hipGetDeviceProperties(&properties, device) : hipErrorInvalidValue;
    if (error == hipSuccess) {
        snprintf(name, (size_t)bytes, "%.*s", bytes - 1, properties.name);
    }
    return error;
}

static inline hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device)
{
    hipDeviceProp_t properties;
    const hipError_t error =
        bytes ? hipGetDeviceProperties(&properties, device) : hipErrorInvalidValue;
    if (error == hipSuccess) {
        *bytes = properties.totalGlobalMem;
    }
    return error;
}

#define hipHostAlloc hipHostMalloc
#define hipMallocHost(memory, bytes) hipHostMalloc(memory, bytes, hipHostMallocDefault)
#define hipFreeHost hipHostFree

static inline hipError_t hipMemcpyWithStream(void *to, const void *from, size_t bytes,
                                             hipMemcpyKind kind, hipStream_t stream)
{
    const hipError_t error = hipMemcpyAsync(to, from, bytes, kind, stream);
    return error == hipSuccess ? hipStreamSynchronize(stream) : error;
}

#define BATON_HIP_COPIES(name, kind)                                                               \
    static inline hipError_t name(void *to, const void *from, size_t bytes)                        \
    {                                                                                              \
        return hipMemcpy(to, from, bytes, kind);                                                   \
    }                                                                                              \
    static inline hipError_t name##Async(void *to, const void *from, size_t bytes,                 \
                                         hipStream_t stream)                                       \
    {                                                                                              \
        return hipMemcpyAsync(to, from, bytes, kind, stream);                                      \
    }

BATON_HIP_COPIES(hipMemcpyHtoD, hipMemcpyHostToDevice)
BATON_HIP_COPIES(hipMemcpyDtoH, hipMemcpyDeviceToHost)
BATON_HIP_COPIES(hipMemcpyDtoD, hipMemcpyDeviceToDevice)
#undef BATON_HIP_COPIES
