// HIP's runtime API over host memory, with one device. Work runs inside the call that submits it,
// unless its stream is being captured.
#pragma once

#include <rocsparse/rocsparse-export.h>

#include <stddef.h>
#include <string.h>

// Every function is a host function. __global__ is left out, so a kernel fails where it is written.
// NOLINTBEGIN(bugprone-reserved-identifier)
#define __host__
#define __device__
#define __forceinline__ inline __attribute__((always_inline))
// NOLINTEND(bugprone-reserved-identifier)

#ifdef __cplusplus
#define BATON_HIP_DEFAULT(value) = value
extern "C" {
#else
#define BATON_HIP_DEFAULT(value)
#endif

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipGraphNode *hipGraphNode_t;

// --- errors ---

typedef enum hipError_t {
    hipSuccess = 0,
    hipErrorInvalidValue = 1,
    hipErrorOutOfMemory = 2,
    hipErrorMemoryAllocation = hipErrorOutOfMemory,
    hipErrorNotInitialized = 3,
    hipErrorInvalidPitchValue = 12,
    hipErrorInvalidDevicePointer = 17,
    hipErrorInvalidMemcpyDirection = 21,
    hipErrorInsufficientDriver = 35,
    hipErrorNoDevice = 100,
    hipErrorInvalidDevice = 101,
    hipErrorInvalidHandle = 400,
    hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
    hipErrorIllegalState = 401,
    hipErrorNotReady = 600,
    hipErrorLaunchOutOfResources = 701,
    hipErrorLaunchFailure = 719,
    hipErrorNotSupported = 801,
    hipErrorStreamCaptureUnsupported = 900,
    hipErrorStreamCaptureInvalidated = 901,
    hipErrorStreamCaptureWrongThread = 908,
    hipErrorUnknown = 999
} hipError_t;

ROCSPARSE_EXPORT hipError_t hipGetLastError(void);
ROCSPARSE_EXPORT hipError_t hipPeekAtLastError(void);
ROCSPARSE_EXPORT const char *hipGetErrorName(hipError_t error);
ROCSPARSE_EXPORT const char *hipGetErrorString(hipError_t error);

// --- the device ---

typedef enum hipDeviceAttribute_t {
    hipDeviceAttributeManagedMemory = 24,
    hipDeviceAttributeMultiprocessorCount = 63,
    hipDeviceAttributeWarpSize = 87
} hipDeviceAttribute_t;

typedef struct hipDeviceProp_t {
    char name[256];
    char gcnArchName[256];
    size_t totalGlobalMem;
    int warpSize;
    int multiProcessorCount;
    int major;
    int minor;
    // The library leaves the rest alone, since programs built for version 0.1 have no room for it.
    size_t sharedMemPerBlock;
    int managedMemory;
    int maxThreadsPerBlock;
    int maxThreadsPerMultiProcessor;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int regsPerBlock;
    int clockRate;
    int memoryClockRate;
    int memoryBusWidth;
    int l2CacheSize;
    int pciBusID;
    int pciDeviceID;
} hipDeviceProp_t;

ROCSPARSE_EXPORT hipError_t hipGetDeviceCount(int *count);
ROCSPARSE_EXPORT hipError_t hipGetDevice(int *device);
ROCSPARSE_EXPORT hipError_t hipSetDevice(int device);
ROCSPARSE_EXPORT hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
ROCSPARSE_EXPORT hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute,
                                                  int device);
ROCSPARSE_EXPORT hipError_t hipDeviceSynchronize(void);

// What describes a GPU's kernels, clocks and bus is zero.
static inline hipError_t baton_hip_device_properties(hipDeviceProp_t *properties, int device)
{
    if (properties) {
        memset(properties, 0, sizeof *properties);
        properties->managedMemory = 1;
    }
    return hipGetDeviceProperties(properties, device);
}
#define hipGetDeviceProperties(properties, device) baton_hip_device_properties(properties, device)

// Frees nothing.
#define hipDeviceReset hipDeviceSynchronize

// --- memory ---

#define hipHostMallocDefault 0U
#define hipHostMallocPortable 1U
#define hipHostMallocMapped 2U
#define hipHostMallocWriteCombined 4U
#define hipHostRegisterDefault 0U
#define hipHostRegisterPortable 1U
#define hipHostRegisterMapped 2U
#define hipMemAttachGlobal 1U
#define hipMemAttachHost 2U
#define hipCpuDeviceId (-1)

typedef enum hipMemcpyKind {
    hipMemcpyHostToHost = 0,
    hipMemcpyHostToDevice = 1,
    hipMemcpyDeviceToHost = 2,
    hipMemcpyDeviceToDevice = 3,
    hipMemcpyDefault = 4
} hipMemcpyKind;

ROCSPARSE_EXPORT hipError_t hipMalloc(void **memory, size_t bytes);
ROCSPARSE_EXPORT hipError_t hipMallocManaged(void **memory, size_t bytes,
                                             unsigned flags BATON_HIP_DEFAULT(hipMemAttachGlobal));
ROCSPARSE_EXPORT hipError_t hipMallocAsync(void **memory, size_t bytes, hipStream_t stream);
ROCSPARSE_EXPORT hipError_t hipHostMalloc(void **memory, size_t bytes,
                                          unsigned flags BATON_HIP_DEFAULT(hipHostMallocDefault));
ROCSPARSE_EXPORT hipError_t hipFree(void *memory);
ROCSPARSE_EXPORT hipError_t hipFreeAsync(void *memory, hipStream_t stream);
ROCSPARSE_EXPORT hipError_t hipHostFree(void *memory);
ROCSPARSE_EXPORT hipError_t hipHostRegister(void *memory, size_t bytes, unsigned flags);
ROCSPARSE_EXPORT hipError_t hipHostUnregister(void *memory);
ROCSPARSE_EXPORT hipError_t hipHostGetDevicePointer(void **device, void *host, unsigned flags);
ROCSPARSE_EXPORT hipError_t hipMemPrefetchAsync(const void *memory, size_t bytes, int device,
                                                hipStream_t stream BATON_HIP_DEFAULT(NULL));
ROCSPARSE_EXPORT hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes);
ROCSPARSE_EXPORT hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind);
ROCSPARSE_EXPORT hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes,
                                           hipMemcpyKind kind,
                                           hipStream_t stream BATON_HIP_DEFAULT(NULL));
ROCSPARSE_EXPORT hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind);
ROCSPARSE_EXPORT hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind,
                                             hipStream_t stream BATON_HIP_DEFAULT(NULL));
ROCSPARSE_EXPORT hipError_t hipMemset(void *memory, int byte, size_t bytes);
ROCSPARSE_EXPORT hipError_t hipMemsetAsync(void *memory, int byte, size_t bytes,
                                           hipStream_t stream BATON_HIP_DEFAULT(NULL));

// --- streams ---

#define hipStreamDefault 0U
#define hipStreamNonBlocking 1U
#define hipStreamPerThread ((hipStream_t)2)

ROCSPARSE_EXPORT hipError_t hipStreamCreate(hipStream_t *stream);
ROCSPARSE_EXPORT hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags);
ROCSPARSE_EXPORT hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags,
                                                        int priority);
ROCSPARSE_EXPORT hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest);
ROCSPARSE_EXPORT hipError_t hipStreamDestroy(hipStream_t stream);
ROCSPARSE_EXPORT hipError_t hipStreamQuery(hipStream_t stream);
ROCSPARSE_EXPORT hipError_t hipStreamSynchronize(hipStream_t stream);
ROCSPARSE_EXPORT hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags BATON_HIP_DEFAULT(0));

typedef void (*hipHostFn_t)(void *data);
ROCSPARSE_EXPORT hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data);

// --- events ---

#define hipEventDefault 0U
#define hipEventBlockingSync 1U
#define hipEventDisableTiming 2U

ROCSPARSE_EXPORT hipError_t hipEventCreate(hipEvent_t *event);
ROCSPARSE_EXPORT hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags);
ROCSPARSE_EXPORT hipError_t hipEventDestroy(hipEvent_t event);
ROCSPARSE_EXPORT hipError_t hipEventRecord(hipEvent_t event,
                                           hipStream_t stream BATON_HIP_DEFAULT(NULL));
ROCSPARSE_EXPORT hipError_t hipEventQuery(hipEvent_t event);
ROCSPARSE_EXPORT hipError_t hipEventSynchronize(hipEvent_t event);
ROCSPARSE_EXPORT hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start,
                                                hipEvent_t stop);

// --- graphs ---

typedef enum hipStreamCaptureMode {
    hipStreamCaptureModeGlobal = 0,
    hipStreamCaptureModeThreadLocal = 1,
    hipStreamCaptureModeRelaxed = 2
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
    hipStreamCaptureStatusNone = 0,
    hipStreamCaptureStatusActive = 1,
    hipStreamCaptureStatusInvalidated = 2
} hipStreamCaptureStatus;

// A graph holds the copies, fills and Baton calls of one created stream. As on a GPU, waiting for
// that stream spoils the capture, and so does allocating or freeing unless the mode is relaxed.
ROCSPARSE_EXPORT hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
ROCSPARSE_EXPORT hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph);
ROCSPARSE_EXPORT hipError_t hipStreamIsCapturing(hipStream_t stream,
                                                 hipStreamCaptureStatus *status);
ROCSPARSE_EXPORT hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                                                hipGraphNode_t *failed_node, char *log,
                                                size_t log_bytes);
ROCSPARSE_EXPORT hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable,
                                                         hipGraph_t graph,
                                                         unsigned long long flags);
ROCSPARSE_EXPORT hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);
ROCSPARSE_EXPORT hipError_t hipGraphDestroy(hipGraph_t graph);
ROCSPARSE_EXPORT hipError_t hipGraphExecDestroy(hipGraphExec_t executable);

#undef BATON_HIP_DEFAULT

#ifdef __cplusplus
}

extern "C++" {
template <typename T>
inline hipError_t hipMalloc(T **memory, size_t bytes)
{
    return hipMalloc((void **)memory, bytes);
}

template <typename T>
inline hipError_t hipMallocManaged(T **memory, size_t bytes, unsigned flags = hipMemAttachGlobal)
{
    return hipMallocManaged((void **)memory, bytes, flags);
}

template <typename T>
inline hipError_t hipMallocAsync(T **memory, size_t bytes, hipStream_t stream)
{
    return hipMallocAsync((void **)memory, bytes, stream);
}

template <typename T>
inline hipError_t hipHostMalloc(T **memory, size_t bytes, unsigned flags = hipHostMallocDefault)
{
    return hipHostMalloc((void **)memory, bytes, flags);
}
}
#endif
