#include "runtime/stream_identity.h"

#include <hip/hip_runtime_api.h>

static hipError_t read_numbers(bt_stream_identity *identity)
{
#if defined(BATON_BACKEND_CUDA) && CUDART_VERSION >= 12000
    hipStreamCaptureStatus status;
    if (!identity->is_captured) {
        return cudaStreamGetId(identity->handle, &identity->serial);
    }
#if CUDART_VERSION >= 13000
    return cudaStreamGetCaptureInfo(identity->handle, &status, &identity->capture, NULL, NULL, NULL,
                                    NULL);
#else
    return cudaStreamGetCaptureInfo(identity->handle, &status, &identity->capture, NULL, NULL,
                                    NULL);
#endif
#elif defined(BATON_BACKEND_HIP)
    hipStreamCaptureStatus status;
    return identity->is_captured
               ? hipStreamGetCaptureInfo(identity->handle, &status, &identity->capture)
               : hipSuccess;
#else
    (void)identity;
    return hipSuccess;
#endif
}

rocsparse_status bt_identify_stream(const bt_queue *queue, bt_stream_identity *identity)
{
    *identity = (bt_stream_identity){
        .is_captured = bt_is_captured(queue), .handle = queue->stream, .thread = pthread_self()};
    return bt_runtime_status(read_numbers(identity), "identifying the stream");
}

bool bt_is_same_stream(const bt_stream_identity *a, const bt_stream_identity *b)
{
    return a->handle == b->handle && a->serial == b->serial &&
           (a->handle != hipStreamPerThread || pthread_equal(a->thread, b->thread));
}
