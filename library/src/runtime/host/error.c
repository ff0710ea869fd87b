#include "runtime/host/internal.h"

typedef struct {
    hipError_t error;
    const char *name;
    const char *meaning;
} description;

#define DESCRIBE(error, meaning) {error, #error, meaning}

static const description descriptions[] = {
    DESCRIBE(hipSuccess, "no error"),
    DESCRIBE(hipErrorInvalidValue, "an argument is not valid"),
    DESCRIBE(hipErrorOutOfMemory, "out of memory"),
    DESCRIBE(hipErrorNotInitialized, "the runtime has not started"),
    DESCRIBE(hipErrorInvalidPitchValue, "a pitch is less than the width"),
    DESCRIBE(hipErrorInsufficientDriver, "the driver is too old"),
    DESCRIBE(hipErrorLaunchOutOfResources, "a kernel needs more than the device has"),
    DESCRIBE(hipErrorInvalidDevicePointer, "not a pointer to device memory"),
    DESCRIBE(hipErrorInvalidMemcpyDirection, "not a direction of copy"),
    DESCRIBE(hipErrorNoDevice, "there is no device"),
    DESCRIBE(hipErrorInvalidDevice, "no device has this number"),
    DESCRIBE(hipErrorInvalidHandle, "the stream or event is not valid for this call"),
    DESCRIBE(hipErrorIllegalState, "the call does not fit the stream's capture state"),
    DESCRIBE(hipErrorNotReady, "the work has not ended"),
    DESCRIBE(hipErrorLaunchFailure, "a kernel failed"),
    DESCRIBE(hipErrorNotSupported, "not supported"),
    DESCRIBE(hipErrorStreamCaptureUnsupported, "the call cannot be part of a stream capture"),
    DESCRIBE(hipErrorStreamCaptureInvalidated, "an earlier error spoiled the capture"),
    DESCRIBE(hipErrorStreamCaptureWrongThread, "another thread began this capture"),
};

static _Thread_local hipError_t last_error = hipSuccess;

hipError_t bt_host_result(hipError_t error)
{
    if (error != hipSuccess) {
        last_error = error;
    }
    return error;
}

hipError_t hipPeekAtLastError(void)
{
    return last_error;
}

hipError_t hipGetLastError(void)
{
    const hipError_t error = last_error;
    last_error = hipSuccess;
    return error;
}

static description describe(hipError_t error)
{
    for (size_t i = 0; i < sizeof descriptions / sizeof *descriptions; i++) {
        if (descriptions[i].error == error) {
            return descriptions[i];
        }
    }
    return (description)DESCRIBE(hipErrorUnknown, "unknown error");
}

const char *hipGetErrorName(hipError_t error)
{
    return describe(error).name;
}

const char *hipGetErrorString(hipError_t error)
{
    return describe(error).meaning;
}
