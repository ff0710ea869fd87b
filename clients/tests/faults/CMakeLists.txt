# The library's own objects, linked so that their calls for memory and for the current device pass
# through runtime.c.

file(GLOB sources CONFIGURE_DEPENDS *.c)
get_target_property(kernels baton SOURCES)
list(FILTER kernels INCLUDE REGEX "TARGET_OBJECTS|\\.o$")
add_executable(baton-fault-tests ${sources} ${kernels}
               $<TARGET_OBJECTS:baton> $<TARGET_OBJECTS:baton-test-objects>)
add_dependencies(baton-fault-tests baton)
target_include_directories(baton-fault-tests PRIVATE ${PROJECT_SOURCE_DIR}/library/src
    $<TARGET_PROPERTY:baton,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(baton-fault-tests SYSTEM PRIVATE ${BATON_HIP_INCLUDE_DIR})
target_compile_definitions(baton-fault-tests PRIVATE
    $<TARGET_PROPERTY:baton,INTERFACE_COMPILE_DEFINITIONS>)
get_target_property(libraries baton LINK_LIBRARIES)
target_link_libraries(baton-fault-tests PRIVATE baton-test-settings ${libraries})

set(wrapped malloc calloc realloc aligned_alloc posix_memalign free)
if(BATON_BACKEND STREQUAL "cuda")
    list(APPEND wrapped cudaGetDevice cudaMalloc cudaFree cudaMallocFromPoolAsync)
elseif(BATON_BACKEND STREQUAL "hip")
    list(APPEND wrapped hipGetDevice hipMalloc hipFree hipMallocFromPoolAsync)
else()
    list(APPEND wrapped hipGetDevice bt_emu_run)
endif()
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(baton-fault-tests PRIVATE ${wrapped})
if(NOT BATON_BACKEND STREQUAL "cpu")
    set_target_properties(baton-fault-tests PROPERTIES LINKER_LANGUAGE CXX)
endif()

add_test(NAME faults COMMAND baton-fault-tests)
set_tests_properties(faults PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
