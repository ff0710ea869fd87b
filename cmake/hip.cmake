# The hip back end.

find_path(BATON_HIP_INCLUDE_DIR hip/hip_version.h HINTS ${BATON_ROCM_HINTS} PATH_SUFFIXES include)
find_path(BATON_ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${BATON_ROCM_HINTS}
          PATH_SUFFIXES include)
find_library(BATON_HIP_LIBRARY amdhip64 HINTS ${BATON_ROCM_HINTS} PATH_SUFFIXES lib lib64)
if(NOT BATON_HIP_INCLUDE_DIR OR NOT BATON_HIP_LIBRARY OR NOT BATON_ROCPRIM_INCLUDE_DIR)
    message(FATAL_ERROR "The hip back end needs the HIP runtime and rocPRIM of ROCm 6 or later; "
                        "set ROCM_PATH to where they are")
endif()
cmake_path(GET BATON_HIP_INCLUDE_DIR PARENT_PATH rocm_root)
cmake_path(GET BATON_HIP_LIBRARY PARENT_PATH hip_library_dir)
file(STRINGS ${BATON_HIP_INCLUDE_DIR}/hip/hip_version.h hip_major REGEX "define HIP_VERSION_MAJOR")
string(REGEX MATCH "[0-9]+" hip_major "${hip_major}")

set(BATON_KERNEL_FLAGS -x hip -fPIC -fvisibility=hidden ${BATON_WARNINGS}
    -I${PROJECT_SOURCE_DIR}/library/src/common/gpu/amd)
if(hip_major GREATER_EQUAL 6)
    unset(BATON_CHECK_ONLY CACHE)
    find_program(BATON_HIP_COMPILER NAMES amdclang++ clang++ HINTS ${rocm_root}
                 PATH_SUFFIXES bin llvm/bin lib/llvm/bin REQUIRED)
    list(APPEND BATON_KERNEL_FLAGS --rocm-path=${rocm_root})
else()
    message(STATUS "Baton: HIP ${hip_major} is too old to run this build, which only serves checks")
    set(BATON_CHECK_ONLY ON CACHE INTERNAL "")
    find_program(BATON_HIP_COMPILER clang++-22 REQUIRED)
    list(APPEND BATON_KERNEL_FLAGS -nogpulib -include ${CMAKE_CURRENT_LIST_DIR}/hip5/runtime.h)
    set(BATON_VENDOR_FLAGS -include ${CMAKE_CURRENT_LIST_DIR}/hip5/rocprim.h)
endif()
set(BATON_KERNEL_COMPILER ${BATON_HIP_COMPILER})

# Naming one of the compiler's own folders again would break its #include_next chains.
foreach(folder ${BATON_HIP_INCLUDE_DIR} ${BATON_ROCPRIM_INCLUDE_DIR})
    if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
        list(APPEND BATON_KERNEL_FLAGS -isystem ${folder})
    endif()
endforeach()

function(baton_compiler_knows target result)
    execute_process(COMMAND ${BATON_HIP_COMPILER} --target=amdgcn-amd-amdhsa -mcpu=${target}
                            -nogpulib -fsyntax-only -x c /dev/null
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    string(COMPARE EQUAL "${status}" 0 known)
    set(${result} ${known} PARENT_SCOPE)
endfunction()

if(NOT BATON_GPU_TARGETS)
    baton_find_amd_gpus(BATON_GPU_TARGETS)
endif()
if(NOT BATON_GPU_TARGETS)
    foreach(target gfx90a gfx942 gfx950 gfx1100 gfx1201)
        baton_compiler_knows(${target} known)
        if(known)
            list(APPEND BATON_GPU_TARGETS ${target})
        endif()
    endforeach()
endif()
if(NOT BATON_GPU_TARGETS)
    message(FATAL_ERROR "${BATON_HIP_COMPILER} knows no default target; set BATON_GPU_TARGETS")
endif()
foreach(target IN LISTS BATON_GPU_TARGETS)
    if(NOT target MATCHES "^gfx")
        message(FATAL_ERROR "BATON_GPU_TARGETS holds '${target}', not a name like gfx942")
    endif()
    if(target MATCHES "^gfx[67]..(:|$)")
        message(FATAL_ERROR "${target} is too old for Baton, whose kernels need DPP and ds_bpermute. "
                            "Set BATON_GPU_TARGETS to a newer GPU, or BATON_BACKEND to cpu")
    endif()
    baton_compiler_knows(${target} known)
    if(NOT known)
        message(FATAL_ERROR "${BATON_HIP_COMPILER} does not know ${target}; "
                            "change BATON_GPU_TARGETS, or set ROCM_PATH to a later ROCm")
    endif()
    list(APPEND BATON_KERNEL_FLAGS --offload-arch=${target})
endforeach()

set(BATON_UNUSED_FOLDERS "cpu|host")
set(BATON_PUBLIC_LIBRARIES ${BATON_HIP_LIBRARY})
set(BATON_PC_CFLAGS -D__HIP_PLATFORM_AMD__)
if(NOT BATON_HIP_INCLUDE_DIR STREQUAL "/usr/include")
    # As a system folder it follows Baton's, even after a program's own -I for it.
    list(APPEND BATON_PC_CFLAGS -isystem${BATON_HIP_INCLUDE_DIR})
endif()
baton_runtime_flags(BATON_PC_LIBS ${hip_library_dir} amdhip64)

include(${CMAKE_CURRENT_LIST_DIR}/kernels.cmake)

# For linters, since compile_commands.json leaves out custom rules.
string(JOIN "\n" flag_lines ${BATON_KERNEL_FLAGS} ${BATON_VENDOR_FLAGS})
file(WRITE ${PROJECT_BINARY_DIR}/kernel-flags.txt "${flag_lines}\n")
