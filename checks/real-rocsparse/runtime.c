// The part of HIP's runtime that Debian's rocSPARSE and hipSPARSE import, over host memory. Kernels
// are counted and not run, so a right result can only be the overlay's.
#include "runtime.h"

#include <hip/hip_runtime_api.h>

#include <stdlib.h>
#include <string.h>

int real_launches;

// NOLINTBEGIN(bugprone-reserved-identifier, misc-unused-parameters): HIP's names and signatures
void **__hipRegisterFatBinary(const void *binary)
{
    static void *module;
    return &module;
}

void __hipRegisterFunction(void **module) {}

void __hipUnregisterFatBinary(void **module) {}

hipError_t __hipPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                      hipStream_t stream)
{
    return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *gridDim, dim3 *blockDim, size_t *sharedMem,
                                     hipStream_t *stream)
{
    return hipSuccess;
}

hipError_t hipLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                           void **args, size_t sharedMemBytes, hipStream_t stream)
{
    real_launches++;
    return hipSuccess;
}

hipError_t hipGetLastError(void)
{
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    return hipSuccess;
}

hipError_t hipGetDevice(int *deviceId)
{
    *deviceId = 0;
    return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *prop, int deviceId)
{
    *prop = (hipDeviceProp_t){.warpSize = 64};
    return hipSuccess;
}

hipError_t hipMalloc(void **ptr, size_t size)
{
    *ptr = calloc(1, size + 1);
    return *ptr != NULL ? hipSuccess : hipErrorOutOfMemory;
}

hipError_t hipFree(void *ptr)
{
    free(ptr);
    return hipSuccess;
}

hipError_t hipMemcpy(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind)
{
    memmove(dst, src, sizeBytes);
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                          hipStream_t stream)
{
    return hipMemcpy(dst, src, sizeBytes, kind);
}

hipError_t hipMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                       size_t height, hipMemcpyKind kind)
{
    for (size_t line = 0; line < height; line++) {
        memmove((char *)dst + line * dpitch, (const char *)src + line * spitch, width);
    }
    return hipSuccess;
}

hipError_t hipMemsetAsync(void *dst, int value, size_t sizeBytes, hipStream_t stream)
{
    memset(dst, value, sizeBytes);
    return hipSuccess;
}

hipError_t hipMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream)
{
    for (size_t line = 0; line < height; line++) {
        memset((char *)dst + line * pitch, value, width);
    }
    return hipSuccess;
}
// NOLINTEND(bugprone-reserved-identifier, misc-unused-parameters)
