#include "runtime/device.h"
#include "runtime/host/internal.h"

#include <stdlib.h>

struct ihipStream_t {
    hipGraph_t capture; // NULL unless it is being captured
    bool spoiled;
    bool relaxed;
    hipStream_t next_strict;
};

// The captures that this thread has begun in a mode other than relaxed. Only it can end them.
static _Thread_local hipStream_t strict_captures;

static bool is_built_in(hipStream_t stream)
{
    return stream == NULL || stream == hipStreamPerThread;
}

static bool is_captured(hipStream_t stream)
{
    return !is_built_in(stream) && stream->capture != NULL;
}

hipError_t bt_host_outside_capture(hipStream_t stream)
{
    if (!is_captured(stream)) {
        return hipSuccess;
    }
    stream->spoiled = true;
    return bt_host_result(hipErrorStreamCaptureUnsupported);
}

hipError_t bt_host_outside_thread_capture(void)
{
    for (hipStream_t stream = strict_captures; stream != NULL; stream = stream->next_strict) {
        stream->spoiled = true;
    }
    return bt_host_result(strict_captures == NULL ? hipSuccess : hipErrorStreamCaptureUnsupported);
}

hipError_t bt_host_submit(hipStream_t stream, bt_operation *operation, const void *arguments,
                          size_t bytes)
{
    if (!is_captured(stream)) {
        operation(arguments);
        return hipSuccess;
    }
    if (stream->spoiled) {
        return bt_host_result(hipErrorStreamCaptureInvalidated);
    }
    const hipError_t error = bt_host_graph_append(stream->capture, operation, arguments, bytes);
    stream->spoiled = error != hipSuccess;
    return error;
}

rocsparse_status bt_submit(hipStream_t stream, bt_operation *operation, const void *arguments,
                           size_t bytes)
{
    return bt_runtime_status(bt_host_submit(stream, operation, arguments, bytes), "capturing work");
}

typedef struct {
    hipHostFn_t function;
    void *data;
} callback;

static void run_callback(const void *arguments)
{
    const callback *call = arguments;
    call->function(call->data);
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data)
{
    if (function == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    return bt_host_submit(stream, run_callback, &(callback){function, data}, sizeof(callback));
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags)
{
    if (stream == NULL || flags > hipStreamNonBlocking) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *stream = calloc(1, sizeof **stream);
    return bt_host_result(*stream != NULL ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t hipStreamCreate(hipStream_t *stream)
{
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    return bt_host_outside_capture(stream);
}

hipError_t hipStreamQuery(hipStream_t stream)
{
    return bt_host_outside_capture(stream);
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode)
{
    if ((unsigned)mode > hipStreamCaptureModeRelaxed) {
        return bt_host_result(hipErrorInvalidValue);
    }
    if (is_built_in(stream)) {
        return bt_host_result(hipErrorStreamCaptureUnsupported);
    }
    if (is_captured(stream)) {
        return bt_host_result(hipErrorIllegalState);
    }
    *stream = (struct ihipStream_t){.relaxed = mode == hipStreamCaptureModeRelaxed};
    const hipError_t error = bt_host_graph_create(&stream->capture);
    if (error == hipSuccess && !stream->relaxed) {
        stream->next_strict = strict_captures;
        strict_captures = stream;
    }
    return error;
}

// False where the capture is another thread's to end.
static bool leave_thread(hipStream_t stream)
{
    for (hipStream_t *link = &strict_captures; *link != NULL; link = &(*link)->next_strict) {
        if (*link == stream) {
            *link = stream->next_strict;
            return true;
        }
    }
    return stream->relaxed;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph)
{
    if (graph == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *graph = NULL;
    if (!is_captured(stream)) {
        return bt_host_result(hipErrorIllegalState);
    }
    if (!leave_thread(stream)) {
        return bt_host_result(hipErrorStreamCaptureWrongThread);
    }
    hipGraph_t captured = stream->capture;
    stream->capture = NULL;
    if (stream->spoiled) {
        (void)hipGraphDestroy(captured);
        return bt_host_result(hipErrorStreamCaptureInvalidated);
    }
    *graph = captured;
    return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status)
{
    if (status == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *status = hipStreamCaptureStatusNone;
    if (is_captured(stream)) {
        *status =
            stream->spoiled ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    }
    return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    if (is_built_in(stream)) {
        return bt_host_result(hipErrorInvalidHandle);
    }
    if (is_captured(stream)) {
        if (!leave_thread(stream)) {
            return bt_host_result(hipErrorStreamCaptureWrongThread);
        }
        (void)hipGraphDestroy(stream->capture);
    }
    free(stream);
    return hipSuccess;
}
