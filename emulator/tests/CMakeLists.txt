find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# The library hides the emulator's functions, so the tests have their own copy of it and of streams.
file(GLOB runtime CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/src/common/host/*.c)
add_executable(baton-emulator-tests test_emulator.c ${runtime}
    ${PROJECT_SOURCE_DIR}/library/src/common/costs.c
    ${PROJECT_SOURCE_DIR}/library/src/common/costs_file.c
    ${PROJECT_SOURCE_DIR}/library/src/common/runtime.c
    ${PROJECT_SOURCE_DIR}/library/src/common/status.c
    ${PROJECT_SOURCE_DIR}/library/src/common/status_text.c)
baton_emulate_kernels(baton-emulator-tests baton-emulator-trials trials.hip)
target_include_directories(baton-emulator-tests SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(baton-emulator-tests PRIVATE
    baton-emulator baton-emulator-headers ${CMOCKA_LIBRARY} Threads::Threads)

add_test(NAME emulator COMMAND baton-emulator-tests)
set_tests_properties(emulator PROPERTIES TIMEOUT 300)
