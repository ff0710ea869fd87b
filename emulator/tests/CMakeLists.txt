find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# The library hides the emulator's functions, so the tests link their own copy of it and of streams.
add_executable(baton-emulator-tests test_emulator.c)
baton_emulate_kernels(baton-emulator-tests baton-emulator-trials trials.hip)
target_include_directories(baton-emulator-tests SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(baton-emulator-tests PRIVATE
    baton-core baton-emulator-headers ${CMOCKA_LIBRARY} Threads::Threads)

add_test(NAME emulator COMMAND baton-emulator-tests)
set_tests_properties(emulator PROPERTIES TIMEOUT 300)

# The GPU's side of baton-bench --floor. The tools and the library have headers of the same names,
# so each file sees only one of the two.
set(floor ${PROJECT_SOURCE_DIR}/clients/bench/floor)
add_executable(baton-floor-tests test_floor.c ${floor}/probe_gpu.c)
baton_emulate_kernels(baton-floor-tests baton-floor-kernels ${floor}/kernels.hip)
add_library(baton-floor-launch OBJECT floor_launch.c)
target_link_libraries(baton-floor-launch PRIVATE baton-emulator-headers)
target_include_directories(baton-floor-tests SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(baton-floor-tests PRIVATE baton-floor-launch baton-clients
    $<TARGET_FILE:baton-core> ${CMOCKA_LIBRARY} Threads::Threads)

add_test(NAME emulator-floor COMMAND baton-floor-tests)
set_tests_properties(emulator-floor PROPERTIES TIMEOUT 300)
