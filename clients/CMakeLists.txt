find_package(ZLIB REQUIRED)
find_package(OpenMP COMPONENTS C)

file(GLOB sources CONFIGURE_DEPENDS common/*.c common/generators/*.c)
add_library(baton-clients STATIC ${sources})
target_include_directories(baton-clients PUBLIC .)
target_compile_definitions(baton-clients PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(baton-clients PUBLIC baton::baton ZLIB::ZLIB m)
if(OpenMP_C_FOUND)
    target_link_libraries(baton-clients PUBLIC OpenMP::OpenMP_C)
else()
    target_compile_options(baton-clients PUBLIC -Wno-unknown-pragmas)
endif()

# SuiteSparse's AMD gives the minimum-degree order of `lu:` inputs. With the static libraries, the
# tools also start on a machine that lacks it.
option(BATON_SUITESPARSE "Use SuiteSparse, if it is found, for the tools' lu: inputs" ON)
find_path(SUITESPARSE_INCLUDE_DIR amd.h PATH_SUFFIXES suitesparse)
find_library(SUITESPARSE_AMD_LIBRARY NAMES libamd.a amd)
find_library(SUITESPARSE_CONFIG_LIBRARY NAMES libsuitesparseconfig.a suitesparseconfig)
set(has_suitesparse OFF)
if(BATON_SUITESPARSE AND SUITESPARSE_INCLUDE_DIR AND SUITESPARSE_AMD_LIBRARY
   AND SUITESPARSE_CONFIG_LIBRARY)
    set(has_suitesparse ON)
    target_include_directories(baton-clients SYSTEM PRIVATE ${SUITESPARSE_INCLUDE_DIR})
    target_compile_definitions(baton-clients PUBLIC BATON_HAS_SUITESPARSE)
    target_link_libraries(baton-clients PRIVATE
        ${SUITESPARSE_AMD_LIBRARY} ${SUITESPARSE_CONFIG_LIBRARY} m)
endif()

# A tool is its main.c and a library of the folder's other files, which its tests link too.
function(baton_add_tool name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
    list(FILTER sources EXCLUDE REGEX "/(main|contender_cusparse|contender_host|mkl)\\.c$")
    add_library(baton-${name}-parts STATIC ${sources})
    target_link_libraries(baton-${name}-parts PUBLIC baton-clients)
    add_executable(baton-${name} ${name}/main.c)
    target_link_libraries(baton-${name} PRIVATE baton-${name}-parts)
    install(TARGETS baton-${name})
endfunction()

baton_add_tool(solve)
baton_add_tool(bench)
include(solve/passes.cmake)
target_link_libraries(baton-solve-parts PUBLIC baton-bench-parts) # for the contenders
if(BATON_BACKEND STREQUAL "cuda" AND TARGET CUDA::cusparse)
    target_sources(baton-bench-parts PRIVATE bench/contender_cusparse.c)
    target_compile_definitions(baton-bench-parts PRIVATE BATON_BENCH_HAS_PEER)
    target_link_libraries(baton-bench-parts PRIVATE CUDA::cusparse)
elseif(BATON_BACKEND STREQUAL "cpu")
    target_sources(baton-bench-parts PRIVATE bench/contender_host.c bench/mkl.c)
    target_compile_definitions(baton-bench-parts PRIVATE BATON_BENCH_HAS_PEER)
    target_link_libraries(baton-bench-parts PRIVATE ${CMAKE_DL_LIBS})
endif()

if(BATON_BACKEND MATCHES "cuda|hip")
    set(floor_kernels ${CMAKE_CURRENT_BINARY_DIR}/kernels/floor.o)
    baton_compile_kernels(${CMAKE_CURRENT_SOURCE_DIR}/bench/floor/kernels.hip ${floor_kernels})
    target_sources(baton-bench-parts PRIVATE
        bench/floor/launch.c bench/floor/probe_gpu.c ${floor_kernels})
    target_link_libraries(baton-bench-parts PRIVATE ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
else()
    target_sources(baton-bench-parts PRIVATE bench/floor/probe_host.c)
endif()

if(BATON_BUILD_TESTS)
    add_subdirectory(tests)
    add_subdirectory(tool-tests)
endif()
