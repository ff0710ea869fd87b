# A project outside Baton, which `check` builds against an installed copy.
cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES C)

find_package(baton 0.1 REQUIRED)
add_executable(outside outside.c)
target_link_libraries(outside PRIVATE baton::baton)

add_executable(outside_precond outside_precond.c)
target_link_libraries(outside_precond PRIVATE baton::precond)
