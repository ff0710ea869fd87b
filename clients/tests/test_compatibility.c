// The smaller parts of rocSPARSE's and HIP's interfaces, which programs use round the solves.
#include "support/device.h"

#include <string.h>

static void debug_switches_turn_those_below_them(void **state)
{
    (void)state;
    EXPECT(!rocsparse_state_debug() && !rocsparse_state_debug_arguments_verbose());
    rocsparse_enable_debug();
    EXPECT(rocsparse_state_debug() && rocsparse_state_debug_arguments());
    EXPECT(rocsparse_state_debug_arguments_verbose() && !rocsparse_state_debug_kernel_launch());
    rocsparse_disable_debug_arguments();
    EXPECT(rocsparse_state_debug() && !rocsparse_state_debug_arguments_verbose());
    rocsparse_enable_debug_kernel_launch();
    rocsparse_disable_debug();
    EXPECT(!rocsparse_state_debug() && rocsparse_state_debug_kernel_launch());
    rocsparse_disable_debug_kernel_launch();
    EXPECT(!rocsparse_state_debug_kernel_launch());
}

static void a_scalar_is_a_vector_of_one(void **state)
{
    (void)state;
    const rocsparse_pointer_mode host = rocsparse_pointer_mode_host;
    const rocsparse_datatype f32 = rocsparse_datatype_f32_r;
    float scalars[2] = {0};
    rocsparse_dnvec_descr descr = NULL;
#define CREATE(...) rocsparse_dnvec_descr_create_scalar(test_handle(), &descr, __VA_ARGS__, NULL)
    EXPECT_STATUS(CREATE(host, f32, NULL, NULL), rocsparse_status_invalid_pointer);
    EXPECT_STATUS(CREATE(host, f32, scalars, scalars + 1), rocsparse_status_invalid_pointer);
    EXPECT_STATUS(CREATE((rocsparse_pointer_mode)2, f32, scalars, NULL),
                  rocsparse_status_invalid_value);
    EXPECT_SUCCESS(CREATE(host, f32, scalars, NULL));
    int64_t size = 0;
    const void *values = NULL;
    rocsparse_datatype type = rocsparse_datatype_f64_r;
    EXPECT_SUCCESS(rocsparse_const_dnvec_get(descr, &size, &values, &type));
    EXPECT(size == 1 && values == scalars && type == f32);
    EXPECT_SUCCESS(rocsparse_destroy_dnvec_descr(descr));
}

// The real HIP needs no test.
#ifndef BATON_BACKEND_HIP

static void pitched_copies_skip_the_padding(void **state)
{
    (void)state;
    char *device = device_alloc(6);
    char host[] = "........";
    EXPECT_HIP(hipMemcpy2D(device, 3, "abcde-fghij", 6, 3, 2, hipMemcpyHostToDevice));
    EXPECT_HIP(hipDeviceSynchronize());
    EXPECT_HIP(hipMemcpy2DAsync(host, 4, device, 3, 2, 2, hipMemcpyDeviceToHost, test_stream(0)));
    EXPECT_HIP(hipStreamSynchronize(test_stream(0)));
    EXPECT_EQUAL(strcmp(host, "ab..fg.."), 0);
    EXPECT_EQUAL(hipMemcpy2D(device, 2, host, 4, 3, 2, hipMemcpyHostToDevice),
                 hipErrorInvalidPitchValue);
    (void)hipGetLastError();
}

static void named_copies_go_the_way_that_they_say(void **state)
{
    (void)state;
    char *first = device_alloc(4);
    char *second = device_alloc(4);
    char host[4] = {0};
    EXPECT_HIP(hipMemcpyHtoD(first, "abc", 4));
    EXPECT_HIP(hipMemcpyDtoD(second, first, 4));
    EXPECT_HIP(hipMemcpyDtoH(host, second, 4));
    EXPECT_EQUAL(strcmp(host, "abc"), 0);
    EXPECT_HIP(hipMemcpyHtoDAsync(first, "xyz", 4, test_stream(0)));
    EXPECT_HIP(hipMemcpyWithStream(host, first, 4, hipMemcpyDeviceToHost, test_stream(0)));
    EXPECT_EQUAL(strcmp(host, "xyz"), 0);
}

static void count_call(void *calls)
{
    ++*(int *)calls;
}

static void a_stream_with_a_priority_calls_the_host(void **state)
{
    (void)state;
    int least = 1;
    int greatest = 1;
    int calls = 0;
    hipStream_t stream = NULL;
    EXPECT_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT(greatest <= least && least <= 0);
    EXPECT_HIP(hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, greatest));
    EXPECT_HIP(hipLaunchHostFunc(stream, count_call, &calls));
    EXPECT_HIP(hipStreamSynchronize(stream));
    EXPECT_HIP(hipStreamDestroy(stream));
    EXPECT_EQUAL(calls, 1);
}

static void mapped_memory_is_the_hosts(void **state)
{
    (void)state;
    void *host = NULL;
    void *device = NULL;
    EXPECT_HIP(hipHostMalloc(&host, 4, hipHostMallocMapped));
    EXPECT_HIP(hipHostGetDevicePointer(&device, host, 0));
    EXPECT_HIP(hipMemcpy(device, "abc", 4, hipMemcpyDefault));
    EXPECT_HIP(hipDeviceSynchronize());
    EXPECT_EQUAL(strcmp(host, "abc"), 0);
    EXPECT_HIP(hipFreeHost(host));
}

static void a_devices_name_is_cut_to_fit(void **state)
{
    (void)state;
    hipDeviceProp_t properties;
    char name[] = "xxxx";
    size_t bytes = 0;
    EXPECT_HIP(hipInit(0));
    EXPECT_HIP(hipGetDeviceProperties(&properties, 0));
    EXPECT_HIP(hipDeviceGetName(name, 3, 0));
    EXPECT_HIP(hipDeviceTotalMem(&bytes, 0));
    EXPECT(strncmp(name, properties.name, 2) == 0 && name[2] == '\0' && name[3] == 'x');
    EXPECT(bytes == properties.totalGlobalMem && properties.managedMemory == 1);
}

#endif

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(debug_switches_turn_those_below_them),
    cmocka_unit_test(a_scalar_is_a_vector_of_one),
#ifndef BATON_BACKEND_HIP
    cmocka_unit_test(pitched_copies_skip_the_padding),
    cmocka_unit_test(named_copies_go_the_way_that_they_say),
    cmocka_unit_test(a_stream_with_a_priority_calls_the_host),
    cmocka_unit_test(mapped_memory_is_the_hosts),
    cmocka_unit_test(a_devices_name_is_cut_to_fit),
#endif
};
TEST_GROUP("compatibility", GROUP_PLAIN, tests)
