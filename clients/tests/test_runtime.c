// The HIP runtime API: Baton's own on cpu and emu, its names for CUDA's on cuda.
#include "support/device.h"
#include "support/harness.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES = 64 };

static void expect_bytes(const void *device, int byte)
{
    const unsigned char *host = download(device, BYTES);
    for (int i = 0; i < BYTES; i++) {
        EXPECT_EQUAL(host[i], byte);
    }
}

static void the_device_describes_itself(void **state)
{
    (void)state;
    int count = 0;
    int device = -1;
    int wave_size = 0;
    int units = 0;
    hipDeviceProp_t properties;
    EXPECT_HIP(hipGetDeviceCount(&count));
    EXPECT_HIP(hipGetDevice(&device));
    EXPECT_HIP(hipSetDevice(device));
    EXPECT_HIP(hipGetDeviceProperties(&properties, device));
    EXPECT_HIP(hipDeviceGetAttribute(&wave_size, hipDeviceAttributeWarpSize, device));
    EXPECT_HIP(hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, device));
    EXPECT(device >= 0 && device < count && units > 0 && wave_size > 0);
    EXPECT_EQUAL(properties.warpSize, wave_size);
    EXPECT_EQUAL(properties.multiProcessorCount, units);
    EXPECT(properties.totalGlobalMem > 0);
}

static void memory_is_aligned(void **state)
{
    (void)state;
    void *memory = NULL;
    EXPECT_HIP(hipMalloc(&memory, 3));
    EXPECT(memory != NULL && (uintptr_t)memory % 256 == 0);
    EXPECT_HIP(hipFree(memory));
    EXPECT_HIP(hipFree(NULL));
}

static void a_stream_orders_fills_copies_and_events(void **state)
{
    (void)state;
    hipStream_t stream = test_stream(0);
    void *first = device_alloc(BYTES);
    void *second = device_alloc(BYTES);
    hipEvent_t start = NULL;
    hipEvent_t stop = NULL;
    EXPECT_HIP(hipEventCreate(&start));
    EXPECT_HIP(hipEventCreate(&stop));
    EXPECT_HIP(hipEventRecord(start, stream));
    EXPECT_HIP(hipMemsetAsync(first, 7, BYTES, stream));
    EXPECT_HIP(hipEventRecord(stop, stream));
    EXPECT_HIP(hipStreamWaitEvent(test_stream(1), stop, 0));
    EXPECT_HIP(hipMemcpyAsync(second, first, BYTES, hipMemcpyDeviceToDevice, test_stream(1)));
    EXPECT_HIP(hipStreamSynchronize(test_stream(1)));
    expect_bytes(second, 7);

    float milliseconds = -1;
    EXPECT_HIP(hipEventSynchronize(stop));
    EXPECT_HIP(hipEventElapsedTime(&milliseconds, start, stop));
    EXPECT(milliseconds >= 0);
    EXPECT_HIP(hipEventDestroy(start));
    EXPECT_HIP(hipEventDestroy(stop));
}

static void captured_work_runs_at_each_launch_and_not_before(void **state)
{
    (void)state;
    hipStream_t stream = test_stream(0);
    void *first = device_alloc(BYTES);
    void *second = device_alloc(BYTES);
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    hipGraph_t graph = NULL;
    hipGraphExec_t executable = NULL;
    EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    EXPECT_HIP(hipStreamIsCapturing(stream, &status));
    EXPECT_HIP(hipMemcpyAsync(second, first, BYTES, hipMemcpyDeviceToDevice, stream));
    EXPECT_HIP(hipMemsetAsync(first, 0, BYTES, stream));
    EXPECT_HIP(hipStreamEndCapture(stream, &graph));
    EXPECT_EQUAL(status, hipStreamCaptureStatusActive);
    EXPECT_HIP(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    EXPECT_HIP(hipGraphDestroy(graph));
    expect_bytes(first, 0xff);

    for (int byte = 1; byte <= 2; byte++) {
        device_fill(first, byte, BYTES);
        EXPECT_HIP(hipGraphLaunch(executable, test_stream(1)));
        EXPECT_HIP(hipStreamSynchronize(test_stream(1)));
        expect_bytes(second, byte);
        expect_bytes(first, 0);
    }
    EXPECT_HIP(hipGraphExecDestroy(executable));
}

static rocsparse_status create_handle_under(const char *variable, const char *choice)
{
    const char *setting = getenv(variable);
    char *before = strdup(setting != NULL ? setting : "");
    defer(free, before);
    setenv(variable, choice, 1);
    rocsparse_handle handle = NULL;
    const rocsparse_status status = rocsparse_create_handle(&handle);
    setenv(variable, before, 1);
    return status == rocsparse_status_success ? rocsparse_destroy_handle(handle) : status;
}

static void only_known_settings_are_taken(void **state)
{
    (void)state;
    const char *const handoffs[] = {"", "auto", "value", "flag", "fence"};
    const char *const plans[] = {"", "auto", "slices", "bands", "tiles"};
    for (int i = 0; i < COUNT_OF(handoffs); i++) {
        EXPECT_SUCCESS(create_handle_under("BATON_HANDOFF", handoffs[i]));
        EXPECT_SUCCESS(create_handle_under("BATON_PLAN", plans[i]));
    }
    EXPECT_SUCCESS(create_handle_under("BATON_CLUSTER", "on"));
    EXPECT_SUCCESS(create_handle_under("BATON_CLUSTER", "off"));
    EXPECT_STATUS(create_handle_under("BATON_CLUSTER", "off, on"), rocsparse_status_invalid_value);
    EXPECT_STATUS(create_handle_under("BATON_HANDOFF", "flags"), rocsparse_status_invalid_value);
    EXPECT_STATUS(create_handle_under("BATON_PLAN", "tile"), rocsparse_status_invalid_value);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(the_device_describes_itself),
    cmocka_unit_test(memory_is_aligned),
    cmocka_unit_test(a_stream_orders_fills_copies_and_events),
    cmocka_unit_test(captured_work_runs_at_each_launch_and_not_before),
    cmocka_unit_test(only_known_settings_are_taken),
};
TEST_GROUP("runtime", GROUP_PLAIN, tests)

// The vendors' runtimes differ in how they answer misuse, so only Baton's own is misused.
#if defined(BATON_BACKEND_CPU) || defined(BATON_BACKEND_EMU)

static void only_live_allocations_can_be_freed(void **state)
{
    (void)state;
    void *memory = NULL;
    EXPECT_HIP(hipMalloc(&memory, BYTES));
    EXPECT_EQUAL(hipFree((char *)memory + 1), hipErrorInvalidValue);
    EXPECT_HIP(hipFree(memory));
    EXPECT_EQUAL(hipFree(memory), hipErrorInvalidValue);
    EXPECT_HIP(hipMalloc(&memory, 0));
    EXPECT(memory == NULL);
    EXPECT_EQUAL(hipMalloc(&memory, (size_t)1 << 50), hipErrorOutOfMemory);
    EXPECT_EQUAL(hipGetLastError(), hipErrorOutOfMemory);
}

static void the_last_error_is_kept_until_it_is_taken(void **state)
{
    (void)state;
    EXPECT_EQUAL(hipSetDevice(1), hipErrorInvalidDevice);
    EXPECT_HIP(hipSetDevice(0));
    EXPECT_EQUAL(hipPeekAtLastError(), hipErrorInvalidDevice);
    EXPECT_EQUAL(hipGetLastError(), hipErrorInvalidDevice);
    EXPECT_HIP(hipGetLastError());
}

static void bad_arguments_are_named(void **state)
{
    (void)state;
    char byte = 0;
    float milliseconds = 0;
    hipGraph_t graph = NULL;
    hipEvent_t untimed = NULL;
    EXPECT_EQUAL(hipMalloc(NULL, 1), hipErrorInvalidValue);
    EXPECT_EQUAL(hipMemcpy(NULL, &byte, 1, hipMemcpyDefault), hipErrorInvalidValue);
    EXPECT_EQUAL(hipMemcpy(&byte, NULL, 1, hipMemcpyDefault), hipErrorInvalidValue);
    EXPECT_EQUAL(hipMemcpy(&byte, &byte, 1, hipMemcpyDefault + 1), hipErrorInvalidMemcpyDirection);
    EXPECT_HIP(hipMemcpy(NULL, NULL, 0, hipMemcpyDefault));
    EXPECT_EQUAL(hipStreamDestroy(NULL), hipErrorInvalidHandle);
    EXPECT_EQUAL(hipStreamBeginCapture(NULL, hipStreamCaptureModeGlobal),
                 hipErrorStreamCaptureUnsupported);
    EXPECT_EQUAL(hipStreamEndCapture(test_stream(0), &graph), hipErrorIllegalState);
    EXPECT_EQUAL(hipGraphLaunch(NULL, NULL), hipErrorInvalidValue);
    EXPECT_HIP(hipEventCreateWithFlags(&untimed, hipEventDisableTiming));
    EXPECT_HIP(hipEventRecord(untimed, hipStreamPerThread));
    EXPECT_EQUAL(hipEventElapsedTime(&milliseconds, untimed, untimed), hipErrorInvalidHandle);
    EXPECT_HIP(hipEventDestroy(untimed));
    assert_string_equal(hipGetErrorName(hipGetLastError()), "hipErrorInvalidHandle");
    assert_string_equal(hipGetErrorString(hipErrorOutOfMemory), "out of memory");
}

static hipError_t allocate_and_free(hipStream_t stream)
{
    (void)stream;
    void *memory = NULL;
    const hipError_t error = hipMalloc(&memory, BYTES);
    return error != hipSuccess ? error : hipFree(memory);
}

static hipError_t wait_for_device(hipStream_t stream)
{
    (void)stream;
    return hipDeviceSynchronize();
}

static void expect_capture(hipStreamCaptureMode mode, hipError_t (*call)(hipStream_t), bool spoiled)
{
    hipStream_t stream = test_stream(0);
    hipGraph_t graph = NULL;
    EXPECT_HIP(hipStreamBeginCapture(stream, mode));
    EXPECT_EQUAL(call(stream), spoiled ? hipErrorStreamCaptureUnsupported : hipSuccess);
    EXPECT_EQUAL(hipStreamEndCapture(stream, &graph),
                 spoiled ? hipErrorStreamCaptureInvalidated : hipSuccess);
    EXPECT_EQUAL(hipGraphDestroy(graph), spoiled ? hipErrorInvalidValue : hipSuccess);
    EXPECT_HIP(call(stream));
    (void)hipGetLastError();
}

static void waiting_or_allocating_spoils_a_capture(void **state)
{
    (void)state;
    expect_capture(hipStreamCaptureModeGlobal, hipStreamSynchronize, true);
    expect_capture(hipStreamCaptureModeGlobal, wait_for_device, true);
    expect_capture(hipStreamCaptureModeThreadLocal, allocate_and_free, true);
    expect_capture(hipStreamCaptureModeRelaxed, hipStreamSynchronize, true);
    expect_capture(hipStreamCaptureModeRelaxed, allocate_and_free, false);
}

typedef struct {
    hipStream_t stream;
    hipError_t allocating;
    hipError_t ending;
} bystander;

static void *act_as_bystander(void *argument)
{
    bystander *other = argument;
    hipGraph_t graph = NULL;
    other->allocating = allocate_and_free(NULL);
    other->ending = hipStreamEndCapture(other->stream, &graph);
    return NULL;
}

static void a_capture_belongs_to_its_thread(void **state)
{
    (void)state;
    bystander other = {.stream = test_stream(0)};
    hipGraph_t graph = NULL;
    pthread_t thread;
    EXPECT_HIP(hipStreamBeginCapture(other.stream, hipStreamCaptureModeThreadLocal));
    EXPECT_EQUAL(pthread_create(&thread, NULL, act_as_bystander, &other), 0);
    EXPECT_EQUAL(pthread_join(thread, NULL), 0);
    EXPECT_HIP(hipStreamEndCapture(other.stream, &graph));
    EXPECT_HIP(hipGraphDestroy(graph));
    EXPECT_HIP(other.allocating);
    EXPECT_EQUAL(other.ending, hipErrorStreamCaptureWrongThread);
}

static const struct CMUnitTest host_tests[] = {
    cmocka_unit_test(only_live_allocations_can_be_freed),
    cmocka_unit_test(the_last_error_is_kept_until_it_is_taken),
    cmocka_unit_test(bad_arguments_are_named),
    cmocka_unit_test(waiting_or_allocating_spoils_a_capture),
    cmocka_unit_test(a_capture_belongs_to_its_thread),
};
TEST_GROUP("runtime", GROUP_PLAIN, host_tests)

#endif
