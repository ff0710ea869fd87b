#include "device.h"

#include <petscdevice.h>

#if defined(BATON_ON_CUDA) || defined(BATON_ON_HIP)
#include <hip/hip_runtime_api.h>

#define CALL_RUNTIME(call)                                                                         \
    do {                                                                                           \
        const hipError_t error_ = (call);                                                          \
        PetscCheck(error_ == hipSuccess, PETSC_COMM_SELF, PETSC_ERR_GPU, "Baton's device: %s",     \
                   hipGetErrorString(error_));                                                     \
    } while (0)

static PetscErrorCode reallocate(void **data, size_t bytes)
{
    void *old = *data;
    PetscFunctionBegin;
    *data = NULL;
    if (old != NULL) {
        CALL_RUNTIME(hipFree(old));
    }
    if (bytes > 0) {
        CALL_RUNTIME(hipMalloc(data, bytes));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode copy(void *to, const void *from, size_t bytes, void *stream)
{
    PetscFunctionBegin;
    CALL_RUNTIME(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream));
    CALL_RUNTIME(hipStreamSynchronize(stream));
    PetscFunctionReturn(0);
}
#else
// The emulator's memory is the host's. It stages vectors all the same, which tests a GPU's path.
static PetscErrorCode reallocate(void **data, size_t bytes)
{
    PetscFunctionBegin;
    PetscCall(PetscFree(*data));
    PetscCall(PetscMalloc(bytes, data));
    PetscFunctionReturn(0);
}

static PetscErrorCode copy(void *to, const void *from, size_t bytes, void *stream)
{
    (void)stream;
    return PetscMemcpy(to, from, bytes);
}
#endif

#if SHARES_PETSC_DEVICE
#ifdef BATON_ON_CUDA
#define OWN_DEVICE PETSC_DEVICE_CUDA
#define OWN_MEMORY PetscMemTypeCUDA
#define DEFAULT_STREAM PetscDefaultCudaStream
#define GET_STREAM_FLAGS cudaStreamGetFlags
#else
#define OWN_DEVICE PETSC_DEVICE_HIP
#define OWN_MEMORY PetscMemTypeHIP
#define DEFAULT_STREAM PetscDefaultHipStream
#define GET_STREAM_FLAGS hipStreamGetFlags
#endif

// PETSc's header for this needs those of the vendor's BLAS, sparse and dense solver libraries.
PETSC_EXTERN hipStream_t DEFAULT_STREAM;

bool device_reads(PetscMemType memory)
{
    return OWN_MEMORY(memory);
}

PetscErrorCode device_get_stream(void **stream)
{
    PetscFunctionBegin;
    *stream = DEFAULT_STREAM;
#if PETSC_VERSION_GE(3, 21, 0)
    if (PetscDeviceInitialized(OWN_DEVICE)) {
        PetscDeviceContext current = NULL;
        PetscDeviceType type = OWN_DEVICE;
        hipStream_t *handle = NULL;
        PetscCall(PetscDeviceContextGetCurrentContext(&current));
        PetscCall(PetscDeviceContextGetDeviceType(current, &type));
        if (type == OWN_DEVICE) {
            PetscCall(PetscDeviceContextGetStreamHandle(current, (void **)&handle));
            *stream = *handle;
        }
    }
#endif
    // Some of PETSc's vector operations use the null stream, which would not wait for this one.
    unsigned flags = 0;
    if (*stream != NULL) {
        CALL_RUNTIME(GET_STREAM_FLAGS(*stream, &flags));
    }
    PetscCheck((flags & hipStreamNonBlocking) == 0, PETSC_COMM_SELF, PETSC_ERR_SUP,
               "Baton needs a blocking stream; try -root_device_context_stream_type default");
    PetscFunctionReturn(0);
}
#else
bool device_reads(PetscMemType memory)
{
#ifdef BATON_ON_CPU
    return PetscMemTypeHost(memory);
#else
    (void)memory;
    return false;
#endif
}

PetscErrorCode device_get_stream(void **stream)
{
    *stream = NULL;
    return 0;
}
#endif

PetscErrorCode device_reserve(device_buffer *buffer, size_t bytes)
{
    PetscFunctionBegin;
    if (bytes > buffer->bytes) {
        buffer->bytes = 0;
        PetscCall(reallocate(&buffer->data, bytes));
        buffer->bytes = bytes;
    }
    PetscFunctionReturn(0);
}

PetscErrorCode device_release(device_buffer *buffer)
{
    buffer->bytes = 0;
    return reallocate(&buffer->data, 0);
}

PetscErrorCode device_upload(device_buffer *to, const void *from, size_t bytes, void *stream)
{
    PetscFunctionBegin;
    PetscCall(device_reserve(to, bytes));
    PetscCall(copy(to->data, from, bytes, stream));
#if SHARES_PETSC_DEVICE
    PetscCall(PetscLogCpuToGpu((PetscLogDouble)bytes));
#endif
    PetscFunctionReturn(0);
}

PetscErrorCode device_download(void *to, const device_buffer *from, size_t bytes, void *stream)
{
    PetscFunctionBegin;
    PetscCall(copy(to, from->data, bytes, stream));
#if SHARES_PETSC_DEVICE
    PetscCall(PetscLogGpuToCpu((PetscLogDouble)bytes));
#endif
    PetscFunctionReturn(0);
}
