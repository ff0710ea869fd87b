// Telling streams and captures apart, for work that must not run beside itself.
#pragma once

#include "runtime/device.h"

typedef struct {
    bool is_captured;
    unsigned long long capture; // the same on all streams of one graph; 0 on the host
    // A handle does not name a stream: the runtime may reuse a destroyed one's, and
    // hipStreamPerThread is another stream in each thread.
    hipStream_t handle;
    unsigned long long serial; // CUDA's, outside captures; else 0
    uint64_t thread;
} bt_stream_identity;

rocsparse_status bt_identify_stream(const bt_queue *queue, bt_stream_identity *identity);

bool bt_is_same_stream(const bt_stream_identity *a, const bt_stream_identity *b);
