# A project outside Baton that builds Baton itself, from the git repository at BATON_URL.
cmake_minimum_required(VERSION 3.22)
project(fetched LANGUAGES C)

include(FetchContent)
FetchContent_Declare(baton GIT_REPOSITORY ${BATON_URL} GIT_TAG main)
FetchContent_MakeAvailable(baton)

add_executable(outside outside.c)
target_link_libraries(outside PRIVATE baton::baton)

if(TARGET baton-solve OR TARGET baton-samples OR EXISTS ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
    message(FATAL_ERROR "As a subproject, Baton should bring nothing but its library")
endif()
