# The library's own objects, linked so that their calls for memory and for the current device pass
# through runtime.c.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(baton-fault-tests ${sources}
               $<TARGET_OBJECTS:baton-api> $<TARGET_OBJECTS:baton-test-objects>)
baton_link_whole(baton-fault-tests baton-core)
target_link_libraries(baton-fault-tests PRIVATE baton-test-settings)

set(wrapped malloc calloc realloc aligned_alloc posix_memalign free)
if(BATON_BACKEND STREQUAL "cuda")
    list(APPEND wrapped cudaGetDevice cudaMalloc cudaFree cudaMallocFromPoolAsync
         cudaLaunchKernelExC)
elseif(BATON_BACKEND STREQUAL "hip")
    list(APPEND wrapped hipGetDevice hipMalloc hipFree hipMallocFromPoolAsync)
else()
    list(APPEND wrapped hipGetDevice bt_emu_run)
endif()
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(baton-fault-tests PRIVATE ${wrapped})

add_test(NAME faults COMMAND baton-fault-tests)
set_tests_properties(faults PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
