# Programs that `packages` builds against a Baton that is installed beside ROCm.
cmake_minimum_required(VERSION 3.23)
project(beside-rocm LANGUAGES C)

find_package(hip REQUIRED)
find_package(baton REQUIRED)
find_package(rocsparse REQUIRED)

function(add_program name)
    add_executable(with-${name} ../package/outside.c)
    target_link_libraries(with-${name} PRIVATE ${ARGN})
endfunction()

add_program(baton baton::baton)
add_program(stand-in roc::rocsparse)
add_program(hip-then-baton hip::host baton::baton)
add_program(hip-then-stand-in hip::host roc::rocsparse)
