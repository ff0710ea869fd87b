# Part of Baton's build, and also a project of its own for an installed Baton.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET baton::baton)
    project(baton-samples LANGUAGES C)
    find_package(baton 0.2 REQUIRED)
endif()

add_custom_target(baton-samples)
foreach(sample preconditioner triangular_solve ic0_cg block_ilu0_graph)
    add_executable(baton-sample-${sample} ${sample}.c)
    set_target_properties(baton-sample-${sample} PROPERTIES OUTPUT_NAME ${sample})
    target_link_libraries(baton-sample-${sample} PRIVATE baton::baton)
    add_dependencies(baton-samples baton-sample-${sample})
    add_test(NAME sample-${sample} COMMAND baton-sample-${sample})
    set_tests_properties(sample-${sample} PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77)
endforeach()
target_link_libraries(baton-sample-preconditioner PRIVATE baton::precond)

add_test(NAME sample-ic0_cg-indefinite COMMAND baton-sample-ic0_cg 1.5)
set_tests_properties(sample-ic0_cg-indefinite PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77
    PASS_REGULAR_EXPRESSION "pivot in row 3 is not positive")
