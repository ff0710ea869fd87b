# The library's own objects, linked so that their calls for memory and for the current device pass
# through runtime.c, and those that use a stream through stream_use.c.

file(GLOB sources CONFIGURE_DEPENDS *.c)
baton_add_static_tests(baton-fault-tests ${sources})

set(wrapped malloc calloc realloc aligned_alloc posix_memalign free)
if(BATON_BACKEND STREQUAL "cuda")
    list(APPEND wrapped cudaGetDevice cudaMalloc cudaFree cudaLaunchKernelExC)
elseif(BATON_BACKEND STREQUAL "hip")
    list(APPEND wrapped hipGetDevice hipMalloc hipFree)
else()
    list(APPEND wrapped hipGetDevice bt_emu_run)
endif()
list(APPEND wrapped bt_fill_bytes bt_copy_on_device bt_copy_to_host bt_copy_to_device
     bt_synchronize)
if(BATON_BACKEND STREQUAL "cpu")
    list(APPEND wrapped bt_submit hipDeviceSynchronize)
elseif(BATON_BACKEND STREQUAL "cuda")
    list(APPEND wrapped bt_launch cudaDeviceSynchronize)
else()
    list(APPEND wrapped bt_launch hipDeviceSynchronize)
endif()
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(baton-fault-tests PRIVATE ${wrapped})

add_test(NAME faults COMMAND baton-fault-tests)
set_tests_properties(faults PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
