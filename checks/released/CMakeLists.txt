# The released tests and samples, with the released headers, linked to a library that is given. The
# release's own build would first compile all its kernels.
cmake_minimum_required(VERSION 3.22)
project(baton-released LANGUAGES C)

set(RELEASE "" CACHE PATH "The released source")
set(RELEASE_BUILD "" CACHE PATH "A configured build of it, for the generated headers")
set(LIBRARY "" CACHE FILEPATH "The libbaton.so to link to")

set(CMAKE_C_STANDARD 11)
set(CMAKE_SKIP_RPATH ON) # so that only LD_LIBRARY_PATH chooses the library
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)

add_library(baton::baton INTERFACE IMPORTED)
target_link_libraries(baton::baton INTERFACE ${LIBRARY})
target_include_directories(baton::baton INTERFACE
    ${RELEASE}/library/include ${RELEASE}/library/include/compat ${RELEASE_BUILD}/include)

file(GLOB sources ${RELEASE}/clients/tests/test_*.c ${RELEASE}/clients/tests/support/*.c)
add_executable(baton-tests ${sources})
target_include_directories(baton-tests PRIVATE ${RELEASE}/clients/tests)
target_compile_definitions(baton-tests PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(baton-tests PRIVATE baton::baton cmocka OpenMP::OpenMP_C Threads::Threads m)

add_subdirectory(${RELEASE}/samples samples)
