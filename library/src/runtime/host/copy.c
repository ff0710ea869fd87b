#include "runtime/host/internal.h"

#include <string.h>

typedef struct {
    void *to;
    const void *from; // NULL: fill with `byte`
    int byte;
    size_t bytes;
} transfer;

static void run_transfer(const void *arguments)
{
    const transfer *work = arguments;
    if (work->from != NULL) {
        memmove(work->to, work->from, work->bytes);
    } else {
        memset(work->to, work->byte, work->bytes);
    }
}

static hipError_t submit_transfer(transfer work, hipStream_t stream)
{
    if (work.bytes == 0) {
        return hipSuccess;
    }
    if (work.to == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    return bt_host_submit(stream, run_transfer, &work, sizeof work);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream)
{
    if ((unsigned)kind > hipMemcpyDefault) {
        return bt_host_result(hipErrorInvalidMemcpyDirection);
    }
    if (from == NULL && bytes > 0) {
        return bt_host_result(hipErrorInvalidValue);
    }
    return submit_transfer((transfer){.to = to, .from = from, .bytes = bytes}, stream);
}

hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind)
{
    return hipMemcpyAsync(to, from, bytes, kind, NULL);
}

hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream)
{
    if (width > to_pitch || width > from_pitch) {
        return bt_host_result(hipErrorInvalidPitchValue);
    }
    hipError_t error = hipSuccess;
    for (size_t row = 0; row < height && width > 0 && error == hipSuccess; row++) {
        error = hipMemcpyAsync((char *)to + row * to_pitch, (const char *)from + row * from_pitch,
                               width, kind, stream);
    }
    return error;
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind)
{
    return hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, NULL);
}

hipError_t hipMemsetAsync(void *memory, int byte, size_t bytes, hipStream_t stream)
{
    return submit_transfer((transfer){.to = memory, .byte = byte, .bytes = bytes}, stream);
}

hipError_t hipMemset(void *memory, int byte, size_t bytes)
{
    return hipMemsetAsync(memory, byte, bytes, NULL);
}
