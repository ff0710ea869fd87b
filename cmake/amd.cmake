# Defines baton::amd-ordering if SuiteSparse's AMD is found. What links it gets BATON_HAS_AMD.

option(BATON_SUITESPARSE "Use SuiteSparse's minimum-degree ordering, if it is found" ON)
if(NOT BATON_SUITESPARSE)
    return()
endif()

find_path(BATON_AMD_INCLUDE_DIR amd.h PATHS ENV CONDA_PREFIX
          PATH_SUFFIXES suitesparse include/suitesparse include)
# Look beside the header first: the two must be of one version.
string(REGEX REPLACE "/include(/suitesparse)?/?$" "" amd_prefix "${BATON_AMD_INCLUDE_DIR}")
find_library(BATON_AMD_LIBRARY amd HINTS ${amd_prefix} PATH_SUFFIXES lib lib64)
find_library(BATON_SUITESPARSE_CONFIG_LIBRARY suitesparseconfig
             HINTS ${amd_prefix} PATH_SUFFIXES lib lib64)
if(NOT BATON_AMD_INCLUDE_DIR OR NOT BATON_AMD_LIBRARY OR NOT BATON_SUITESPARSE_CONFIG_LIBRARY)
    message(STATUS "SuiteSparse (libsuitesparse-dev) was not found: there will be no amd ordering")
    return()
endif()

add_library(baton::amd-ordering INTERFACE IMPORTED)
target_include_directories(baton::amd-ordering INTERFACE ${BATON_AMD_INCLUDE_DIR})
target_compile_definitions(baton::amd-ordering INTERFACE BATON_HAS_AMD)
# Only a binary that calls AMD comes to depend on it. The second library is for a static AMD.
target_link_libraries(baton::amd-ordering INTERFACE -Wl,--push-state,--as-needed
    ${BATON_AMD_LIBRARY} ${BATON_SUITESPARSE_CONFIG_LIBRARY} -Wl,--pop-state m)
