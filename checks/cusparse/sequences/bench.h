// What every call sequence works with: a handle, device memory, random numbers and the trace. The
// trace is the standard output, which must be the same with and without the overlay.
#pragma once

#include <hip/hip_runtime_api.h> // first: on the host it defines three of CUDA's macros
// Then cuSPARSE.
#include "../element.h"

extern cusparseHandle_t handle;
extern hipStream_t stream;
extern unsigned case_seed;
extern bool is_overlaid; // only such a run uses graphs where cuSPARSE cannot be trusted with them

void open_bench(void);
void close_bench(void);

// Also makes all device memory free again, so addresses return with other contents.
void begin_case(const char *name, unsigned seed);

// The first waits for the device, and the second does not.
void switch_stream(void);
void leave_stream(void);

// Gives a GPU work for some milliseconds.
void delay_stream(void);

int pick(int choices);
number random_number(void);

// Aligned to 256 bytes.
void *take(size_t bytes);
void upload(void *device, const void *host, size_t bytes);
void upload_numbers(void *device, cudaDataType type, const number *values, int count);
void *random_array(cudaDataType type, int count);

// On the host or the device, as the handle's pointer mode says.
void *scalar(cudaDataType type, number value);

bool trace_status(const char *what, int status);
void trace_array(const char *what, const void *device, cudaDataType type, int count);

// For calls that only set the scene.
#define MUST(call) must(#call, (int)(call))
void must(const char *what, int status);

// What the stream is given in between goes into a graph, which then runs.
void begin_graph(void);
void run_graph(void);

// For a graph that is to run more than once. NULL if the capture failed.
hipGraphExec_t end_graph(void);

// cuSPARSE does not say that a graph outlives a new analysis. So only the overlay's run replays it,
// and leaves the trace of the call `what`. In the other, this is false, and the call must be made.
bool replay_old_graph(hipGraphExec_t runnable, const char *what);
