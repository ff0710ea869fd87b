add_executable(baton-costs-tests test_costs.c)
target_include_directories(baton-costs-tests SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(baton-costs-tests PRIVATE baton-core ${CMOCKA_LIBRARY})

# A locale with a decimal comma. Where it cannot be made, its test is skipped.
if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
    execute_process(COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE
                    OUTPUT_QUIET ERROR_QUIET)
endif()

add_test(NAME costs COMMAND baton-costs-tests)
set_tests_properties(costs PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR} TIMEOUT 60)
