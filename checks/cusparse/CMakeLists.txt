# The overlay on cuSPARSE. On cuda these programs use the real library, and need a GPU. On cpu and
# emu an overlay is built for them alone, and a mock stands in for what needs one.

find_package(CUDAToolkit QUIET)
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT TARGET CUDA::cusparse OR NOT Python3_FOUND)
    return()
endif()

add_library(baton-cusparse-under-test INTERFACE)
if(BATON_BACKEND STREQUAL "cuda")
    target_link_libraries(baton-cusparse-under-test INTERFACE CUDA::cusparse CUDA::cudart)
else()
    baton_add_cusparse_overlay()
    file(GLOB sources CONFIGURE_DEPENDS mock/*.c)
    add_library(cusparse-mock SHARED ${sources})
    set_target_properties(cusparse-mock PROPERTIES C_VISIBILITY_PRESET default)
    target_compile_options(cusparse-mock PRIVATE -Wno-unused-parameter)
    target_link_libraries(cusparse-mock PUBLIC CUDA::cusparse m)
    target_link_libraries(baton-cusparse-under-test INTERFACE cusparse-mock baton) # HIP's runtime
endif()

file(GLOB sources CONFIGURE_DEPENDS sequences/*.c)
add_library(baton-cusparse-cases OBJECT ${sources})
baton_use_headers(baton-cusparse-cases PRIVATE)
target_link_libraries(baton-cusparse-cases PUBLIC baton-cusparse-under-test Threads::Threads m)

add_executable(baton-cusparse-sequences)
target_link_libraries(baton-cusparse-sequences PRIVATE baton-cusparse-cases)
add_executable(baton-cusparse-linked)
target_link_libraries(baton-cusparse-linked PRIVATE baton-cusparse baton-cusparse-cases)

function(baton_add_differential_test way target)
    add_test(NAME cusparse-${way} COMMAND Python3::Interpreter -B
        ${CMAKE_CURRENT_SOURCE_DIR}/differential.py $<TARGET_FILE:baton-cusparse-sequences>
        --${way} $<TARGET_FILE:${target}>)
    set_tests_properties(cusparse-${way} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

baton_add_differential_test(linked baton-cusparse-linked)
if(NOT BATON_SANITIZERS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize") # these must be loaded first
    baton_add_differential_test(preload baton-cusparse)
    add_executable(baton-cusparse-loading loading.c)
    target_include_directories(baton-cusparse-loading SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
    target_link_libraries(baton-cusparse-loading PRIVATE ${CMAKE_DL_LIBS})
    add_test(NAME cusparse-loading COMMAND baton-cusparse-loading $<TARGET_FILE:CUDA::cusparse>)
    set_tests_properties(cusparse-loading PROPERTIES
        ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:baton-cusparse>)
endif()

if(BATON_BACKEND STREQUAL "cuda" AND TARGET CUDA::cublas)
    add_executable(baton-cusparse-krylov krylov.c)
    target_link_libraries(baton-cusparse-krylov PRIVATE baton-clients CUDA::cusparse CUDA::cublas)
    target_link_options(baton-cusparse-krylov PRIVATE LINKER:--as-needed)
endif()
