# The wheel's libraries. A build of Baton has one back end, so each gets a project of its own.
cmake_minimum_required(VERSION 3.22)
project(baton-sparse LANGUAGES C)

set(BATON_GPU_BACKENDS auto CACHE STRING
    "What the wheel holds beside cpu: none, cuda, hip, or auto for those whose toolchain is found")

function(baton_find_gpu_toolchains result)
    set(found "")
    set(rocm HINTS ${ROCM_PATH} $ENV{ROCM_PATH} /opt/rocm PATH_SUFFIXES include NO_CACHE)
    find_file(hip_version hip/hip_version.h ${rocm})
    find_file(rocprim rocprim/rocprim.hpp ${rocm})
    if(hip_version AND rocprim)
        file(STRINGS ${hip_version} major REGEX "define HIP_VERSION_MAJOR")
        string(REGEX MATCH "[0-9]+" major "${major}")
        if(major GREATER_EQUAL 6)
            list(APPEND found hip)
        endif()
    endif()
    find_package(CUDAToolkit QUIET)
    if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
        list(APPEND found cuda)
    endif()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

if(BATON_GPU_BACKENDS STREQUAL "auto")
    baton_find_gpu_toolchains(backends)
elseif(BATON_GPU_BACKENDS MATCHES "^(cuda|hip)(;(cuda|hip))?$")
    set(backends ${BATON_GPU_BACKENDS})
elseif(NOT BATON_GPU_BACKENDS STREQUAL "none")
    message(FATAL_ERROR "BATON_GPU_BACKENDS is '${BATON_GPU_BACKENDS}', not auto, none, cuda or hip")
endif()
list(PREPEND backends cpu)
message(STATUS "Baton: the wheel's back ends are ${backends}")

set(settings "")
foreach(name CMAKE_BUILD_TYPE CMAKE_C_COMPILER CMAKE_C_FLAGS CMAKE_CXX_COMPILER CMAKE_MAKE_PROGRAM
             CMAKE_PREFIX_PATH CUDAToolkit_ROOT ROCM_PATH BATON_CCACHE BATON_DOUBLE_ONLY
             BATON_SUITESPARSE BATON_WERROR)
    if(DEFINED ${name})
        list(APPEND settings "-D${name}:STRING=${${name}}")
    endif()
endforeach()

include(ExternalProject)
foreach(backend IN LISTS backends)
    set(targets ${BATON_GPU_TARGETS})
    if(backend STREQUAL "hip")
        list(FILTER targets EXCLUDE REGEX "^(sm|compute)_")
    else()
        list(FILTER targets EXCLUDE REGEX "^gfx")
    endif()
    ExternalProject_Add(${backend}
        SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/backend
        BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/backends/${backend}
        CMAKE_CACHE_ARGS ${settings} -DBATON_BACKEND:STRING=${backend}
                         "-DBATON_GPU_TARGETS:STRING=${targets}"
        BUILD_ALWAYS ON
        USES_TERMINAL_BUILD ON
        INSTALL_COMMAND "")
    install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/backends/${backend}/cmake_install.cmake)
endforeach()
