#include "bench.h"

#include <rocsparse/rocsparse-config.h>

#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_BYTES = 64 << 20, ALIGNMENT = 256, STREAMS = 2, DELAYING_FILLS = 200 };

cusparseHandle_t handle;
hipStream_t stream;
unsigned case_seed;
bool is_overlaid;

static hipStream_t streams[STREAMS];
static void *memory;
static size_t taken;
static uint64_t random_state;

void must(const char *what, int status)
{
    if (status != 0) {
        fprintf(stderr, "%s gave %d\n", what, status);
        exit(1);
    }
}

void open_bench(void)
{
    MUST(cusparseCreate(&handle));
    MUST(hipMalloc(&memory, MEMORY_BYTES));
    for (int i = 0; i < STREAMS; i++) {
        MUST(hipStreamCreateWithFlags(&streams[i], hipStreamNonBlocking));
    }
}

void close_bench(void)
{
    MUST(cusparseDestroy(handle));
    MUST(hipFree(memory));
    for (int i = 0; i < STREAMS; i++) {
        MUST(hipStreamDestroy(streams[i]));
    }
}

void begin_case(const char *name, unsigned seed)
{
    printf("case %s %u\n", name, seed);
    fflush(stdout);
    random_state = case_seed = seed;
    taken = 0;
    MUST(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
    switch_stream();
}

void switch_stream(void)
{
    MUST(hipDeviceSynchronize());
    stream = streams[pick(STREAMS)];
    MUST(cusparseSetStream(handle, (cudaStream_t)stream));
}

int pick(int choices)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (random_state ^ random_state >> 29) * 0xbf58476d1ce4e5b9U;
    return (int)((mixed >> 33) % (uint64_t)choices);
}

number random_number(void)
{
    const double real = pick(2048) / 1024.0 - 1;
    return real + (pick(2048) / 1024.0 - 1) * I;
}

void *take(size_t bytes)
{
    void *start = (char *)memory + taken;
    taken += (bytes / ALIGNMENT + 1) * ALIGNMENT;
    MUST(taken > MEMORY_BYTES / 2); // the rest is for delay_stream
    return start;
}

void upload(void *device, const void *host, size_t bytes)
{
    MUST(hipMemcpyAsync(device, host, bytes, hipMemcpyHostToDevice, stream));
    MUST(hipStreamSynchronize(stream));
}

// Without values, random ones.
void upload_numbers(void *device, cudaDataType type, const number *values, int count)
{
    void *host = calloc((size_t)count + 1, bytes_of(type));
    for (int i = 0; i < count; i++) {
        set_element(host, type, i, values != NULL ? values[i] : random_number());
    }
    upload(device, host, count * bytes_of(type));
    free(host);
}

void *random_array(cudaDataType type, int count)
{
    void *device = take(count * bytes_of(type));
    upload_numbers(device, type, NULL, count);
    return device;
}

void *scalar(cudaDataType type, number value)
{
    static number on_host;
    cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
    MUST(cusparseGetPointerMode(handle, &mode));
    if (mode == CUSPARSE_POINTER_MODE_HOST) {
        set_element(&on_host, type, 0, value);
        return &on_host;
    }
    void *device = take(sizeof value);
    upload_numbers(device, type, &value, 1);
    return device;
}

bool trace_status(const char *what, int status)
{
    printf("status %s %d\n", what, status);
    return status == 0;
}

void trace_array(const char *what, const void *device, cudaDataType type, int count)
{
    void *host = calloc((size_t)count + 1, bytes_of(type));
    MUST(hipMemcpyAsync(host, device, count * bytes_of(type), hipMemcpyDeviceToHost, stream));
    MUST(hipStreamSynchronize(stream));
    printf("%s %s", is_single(type) ? "single" : "double", what);
    for (int i = 0; i < count; i++) {
        printf(" %.15g%+.15gj", creal(element(host, type, i)), cimag(element(host, type, i)));
    }
    printf("\n");
    free(host);
}

void begin_graph(void)
{
#ifdef BATON_BACKEND_CUDA
    MUST(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
#else // where the overlay cannot relax the mode itself
    MUST(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
#endif
}

hipGraphExec_t end_graph(void)
{
    hipGraph_t graph = NULL;
    hipGraphExec_t runnable = NULL;
    if (trace_status("capture", hipStreamEndCapture(stream, &graph))) {
        MUST(hipGraphInstantiateWithFlags(&runnable, graph, 0));
        MUST(hipGraphDestroy(graph));
    }
    (void)hipGetLastError();
    return runnable;
}

static void replay(hipGraphExec_t runnable)
{
    MUST(hipGraphLaunch(runnable, stream));
    MUST(hipStreamSynchronize(stream));
}

bool replay_old_graph(hipGraphExec_t runnable, const char *what)
{
    if (is_overlaid) {
        replay(runnable);
        trace_status(what, 0);
    }
    return is_overlaid;
}

void run_graph(void)
{
    hipGraphExec_t runnable = end_graph();
    if (runnable != NULL) {
        replay(runnable);
        MUST(hipGraphExecDestroy(runnable));
    }
}

void leave_stream(void)
{
    stream = streams[stream == streams[0]];
    MUST(cusparseSetStream(handle, (cudaStream_t)stream));
}

void delay_stream(void)
{
    for (int i = 0; i < DELAYING_FILLS; i++) {
        MUST(hipMemsetAsync((char *)memory + MEMORY_BYTES / 2, 0, MEMORY_BYTES / 2, stream));
    }
}
