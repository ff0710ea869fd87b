# libbaton-precond for BATON_BACKEND, as the Python package holds it.
cmake_minimum_required(VERSION 3.22)
project(baton-sparse-backend LANGUAGES C)
if(NOT BATON_BACKEND STREQUAL "cpu")
    enable_language(CXX)
endif()

add_subdirectory(../../.. baton EXCLUDE_FROM_ALL)

# A process may hold several back ends, and another Baton. So each has its own soname, and calls
# its own functions.
set_target_properties(baton-precond PROPERTIES
    OUTPUT_NAME baton-precond-${BATON_BACKEND} EXCLUDE_FROM_ALL OFF INSTALL_RPATH "")
target_link_options(baton-precond PRIVATE LINKER:-Bsymbolic-functions)

# A wheel cannot hold symbolic links.
set_property(TARGET baton-precond PROPERTY VERSION)
set_property(TARGET baton-precond PROPERTY SOVERSION)
install(TARGETS baton-precond LIBRARY DESTINATION baton_sparse/lib)
