# Compiling .hip files with BATON_KERNEL_COMPILER. These are custom rules because CMake's HIP
# language needs a whole ROCm, and because a typed file is compiled several times.

message(STATUS "Baton: kernels for ${BATON_GPU_TARGETS}, by ${BATON_KERNEL_COMPILER}")

# Kernels are optimized in every build type: unoptimized, their register arrays go to memory.
list(APPEND BATON_KERNEL_FLAGS -std=c++17 -O3 -DNDEBUG
     -I${PROJECT_SOURCE_DIR}/library/src -I${PROJECT_SOURCE_DIR}/library/include
     -I${PROJECT_BINARY_DIR}/include)
if(BATON_DOUBLE_ONLY)
    list(APPEND BATON_KERNEL_FLAGS -DBATON_DOUBLE_ONLY)
endif()

# Results may be NaNs that must not pass for the sentinel, and a wave's size follows from its target.
if(BATON_GPU_FLAGS MATCHES "(^| |=)(-ffast-math|-ffinite-math-only|-fno-honor-nans|-Ofast|--?use_fast_math|-mwavefrontsize64)( |$)")
    message(FATAL_ERROR "BATON_GPU_FLAGS holds ${CMAKE_MATCH_2}, with which kernels could give "
                        "wrong results or hang")
endif()
separate_arguments(user_flags UNIX_COMMAND "${BATON_GPU_FLAGS}")
list(APPEND BATON_KERNEL_FLAGS ${user_flags})

# Further arguments are compiler flags. On cuda, ptxas' resource report goes beside the object.
function(baton_compile_kernels source object)
    cmake_path(GET object PARENT_PATH folder)
    cmake_path(GET object STEM name)
    set(wrapper "")
    if(BATON_BACKEND STREQUAL "cuda")
        set(wrapper ${PROJECT_SOURCE_DIR}/cmake/keep-ptxas-report ${folder}/${name}.ptxas)
    endif()
    add_custom_command(
        OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${wrapper} ${BATON_LAUNCHER} ${BATON_KERNEL_COMPILER} ${BATON_KERNEL_FLAGS} ${ARGN}
                -MD -MF ${object}.d -c ${source} -o ${object}
        COMMENT "Building kernels ${name}" VERBATIM)
endfunction()

# Further arguments are .hip files under library/src.
function(baton_add_kernels target)
    foreach(source IN LISTS ARGN)
        file(RELATIVE_PATH stem ${PROJECT_SOURCE_DIR}/library/src ${source})
        cmake_path(REMOVE_EXTENSION stem)
        set(path ${CMAKE_CURRENT_BINARY_DIR}/kernels/${stem})
        if(stem MATCHES "_typed$")
            foreach(letter IN LISTS BATON_TYPE_LETTERS)
                baton_compile_kernels(${source} ${path}_${letter}.o -DBT_TYPE_LETTER=${letter})
                target_sources(${target} PRIVATE ${path}_${letter}.o)
            endforeach()
        else()
            set(flags "")
            if(stem MATCHES "/vendor/")
                set(flags ${BATON_VENDOR_FLAGS})
            endif()
            baton_compile_kernels(${source} ${path}.o ${flags})
            target_sources(${target} PRIVATE ${path}.o)
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
