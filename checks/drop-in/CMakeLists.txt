# A project written for ROCm, which `check` builds against the installed stand-in.
cmake_minimum_required(VERSION 3.22)
project(for-rocm LANGUAGES CXX)

find_package(hip REQUIRED)
find_package(rocsparse 3.0 REQUIRED)
add_executable(idioms idioms.cpp)
target_compile_options(idioms PRIVATE -Wall -Wextra -Werror)
target_link_libraries(idioms PRIVATE roc::rocsparse hip::host)
