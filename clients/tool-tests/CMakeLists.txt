file(GLOB sources CONFIGURE_DEPENDS test_*.c)
add_executable(baton-tool-tests main.c fuzz/reader.c ${sources})
include(machines.cmake)
target_compile_definitions(baton-tool-tests PRIVATE RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released")
target_include_directories(baton-tool-tests SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(baton-tool-tests PRIVATE
    baton-bench-parts baton-solve-parts ${CMOCKA_LIBRARY})

add_executable(baton-convergence-test convergence.c)
target_link_libraries(baton-convergence-test PRIVATE baton-solve-parts)

set(BATON_MATRICES ${PROJECT_SOURCE_DIR}/../shared/matrices CACHE PATH
    "Optional folder of Matrix Market files for the tools' tests")

add_test(NAME tools-parts COMMAND baton-tool-tests ${BATON_MATRICES}/format)
set(tests tools-parts)
foreach(tool bench solve)
    add_test(NAME tools-${tool} COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:baton-${tool}>
             -DBACKEND=${BATON_BACKEND} -DDOUBLE_ONLY=${BATON_DOUBLE_ONLY} -DMATRICES=${BATON_MATRICES}
             -DSUITESPARSE=${has_suitesparse} -P ${CMAKE_CURRENT_SOURCE_DIR}/${tool}.cmake)
    if(BATON_BACKEND MATCHES "cuda|hip")
        set_tests_properties(tools-${tool} PROPERTIES SKIP_REGULAR_EXPRESSION "no usable device")
    endif()
    list(APPEND tests tools-${tool})
endforeach()
if(NOT BATON_BACKEND STREQUAL "emu")
    add_test(NAME tools-convergence COMMAND baton-convergence-test ${BATON_MATRICES})
    list(APPEND tests tools-convergence)
endif()
# Spinning threads would waste most of their time beside other tests.
set_tests_properties(${tests} PROPERTIES
    TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive)
# The tests of the costs make a locale with a decimal comma there.
set_property(TEST tools-solve APPEND PROPERTY ENVIRONMENT
    LOCPATH=${PROJECT_BINARY_DIR}/clients/tests/costs)
