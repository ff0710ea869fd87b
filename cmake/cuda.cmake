# The cuda back end.

find_package(CUDAToolkit REQUIRED)
if(NOT CUDAToolkit_NVCC_EXECUTABLE)
    message(FATAL_ERROR "The cuda back end needs nvcc; set CUDAToolkit_ROOT to a full toolkit")
endif()

if(NOT BATON_GPU_TARGETS)
    baton_find_nvidia_gpus(BATON_GPU_TARGETS)
endif()
if(NOT BATON_GPU_TARGETS)
    set(BATON_GPU_TARGETS sm_90)
endif()

set(BATON_UNUSED_FOLDERS "cpu|host")
set(BATON_PUBLIC_LIBRARIES CUDA::cudart)
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE BATON_PC_CFLAGS)
baton_runtime_flags(BATON_PC_LIBS ${CUDAToolkit_LIBRARY_DIR} cudart)

list(JOIN BATON_WARNINGS "," host_warnings)
set(BATON_KERNEL_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
set(BATON_KERNEL_FLAGS
    -x cu -Xptxas=-v -Xcompiler=-fPIC,-fvisibility=hidden,${host_warnings}
    -I${PROJECT_SOURCE_DIR}/library/src/common/gpu/nvidia
    -I${PROJECT_SOURCE_DIR}/library/include/compat)
if(BATON_WERROR)
    list(APPEND BATON_KERNEL_FLAGS --Werror=all-warnings)
endif()
execute_process(COMMAND ${BATON_KERNEL_COMPILER} --list-gpu-arch OUTPUT_VARIABLE listing)
string(REGEX MATCHALL "[0-9]+" known "${listing}")
foreach(target IN LISTS BATON_GPU_TARGETS)
    if(NOT target MATCHES "^(sm|compute)_(([0-9]+)[a-z]?)$")
        message(FATAL_ERROR "BATON_GPU_TARGETS holds '${target}', not a name like sm_90")
    endif()
    if(CMAKE_MATCH_3 LESS 70)
        message(FATAL_ERROR "${target} is too old for Baton, whose hand-offs need sm_70's memory model. "
                            "Set BATON_GPU_TARGETS to a newer GPU, or BATON_BACKEND to cpu")
    endif()
    if(known AND NOT CMAKE_MATCH_3 IN_LIST known)
        message(FATAL_ERROR "CUDA ${CUDAToolkit_VERSION} does not know ${target}; "
                            "change BATON_GPU_TARGETS, or set CUDAToolkit_ROOT to another toolkit")
    endif()
    list(APPEND BATON_KERNEL_FLAGS -gencode=arch=compute_${CMAKE_MATCH_2},code=${target})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/kernels.cmake)
