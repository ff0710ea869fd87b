// What the files of the host runtime share.
#pragma once

#include "runtime/host/stream.h"

#include <hip/hip_runtime_api.h>

// Returns `error`, and keeps a failure for hipGetLastError.
hipError_t bt_host_result(hipError_t error);

// bt_submit, with HIP's errors.
hipError_t bt_host_submit(hipStream_t stream, bt_operation *operation, const void *arguments,
                          size_t bytes);

// Guards for calls that a graph cannot hold. Each fails, and spoils the capture, while the stream
// is being captured or, for the second, while this thread has a capture open that is not relaxed.
hipError_t bt_host_outside_capture(hipStream_t stream);
hipError_t bt_host_outside_thread_capture(void);

hipError_t bt_host_graph_create(hipGraph_t *graph);
hipError_t bt_host_graph_append(hipGraph_t graph, bt_operation *operation, const void *arguments,
                                size_t bytes);

size_t bt_host_memory_bytes(void);

#ifdef BATON_BACKEND_EMU
int bt_emu_wave_size(void);
#endif
