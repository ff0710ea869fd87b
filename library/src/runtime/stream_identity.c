#include "runtime/stream_identity.h"

#include <hip/hip_runtime_api.h>

#include <stdatomic.h>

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
#elif defined(BATON_BACKEND_CUDA) || defined(BATON_BACKEND_HIP)
#ifdef BATON_BACKEND_CUDA
#define hipStreamGetCaptureInfo cudaStreamGetCaptureInfo
#endif
    hipStreamCaptureStatus status;
    return identity->is_captured
               ? hipStreamGetCaptureInfo(identity->handle, &status, &identity->capture)
               : hipSuccess;
#else
    (void)identity;
    return hipSuccess;
#endif
}

// A new thread may get the pthread_t of one that has ended.
static uint64_t thread_serial(void)
{
    static atomic_uint_least64_t threads;
    static _Thread_local uint64_t own;
    own = own > 0 ? own : atomic_fetch_add(&threads, 1) + 1;
    return own;
}

rocsparse_status bt_identify_stream(const bt_queue *queue, bt_stream_identity *identity)
{
    *identity = (bt_stream_identity){
        .is_captured = bt_is_captured(queue), .handle = queue->stream, .thread = thread_serial()};
    return bt_runtime_status(read_numbers(identity), "identifying the stream");
}

bool bt_is_same_stream(const bt_stream_identity *a, const bt_stream_identity *b)
{
    return a->handle == b->handle && a->serial == b->serial &&
           (a->handle != hipStreamPerThread || a->thread == b->thread);
}
