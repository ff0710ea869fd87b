find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(FATAL_ERROR "The tests need cmocka (libcmocka-dev); or set BATON_BUILD_TESTS=OFF")
endif()

find_package(Threads REQUIRED)
add_library(baton-test-settings INTERFACE)
target_include_directories(baton-test-settings INTERFACE .)
target_include_directories(baton-test-settings SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(baton-test-settings INTERFACE _POSIX_C_SOURCE=200809L)
target_link_libraries(baton-test-settings INTERFACE ${CMOCKA_LIBRARY} Threads::Threads m)
if(OpenMP_C_FOUND)
    target_link_libraries(baton-test-settings INTERFACE OpenMP::OpenMP_C)
else()
    target_compile_options(baton-test-settings INTERFACE -Wno-unknown-pragmas)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(baton-test-objects OBJECT ${sources})
target_link_libraries(baton-test-objects PUBLIC baton::baton baton-test-settings)

file(GLOB sources CONFIGURE_DEPENDS test_*.c)
add_executable(baton-tests ${sources})
target_link_libraries(baton-tests PRIVATE baton-test-objects)
add_subdirectory(precond)
add_subdirectory(faults)

# One run of baton-tests. The arguments after `selection` set its environment.
function(baton_add_test_run name selection)
    add_test(NAME ${name} COMMAND baton-tests ${selection})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}" TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

set(handoffs value flag fence) # `auto` is another spelling of `value`
if(BATON_BACKEND STREQUAL "cuda")
    list(REMOVE_ITEM handoffs flag) # its flags are always fenced
endif()
set(plans slices bands tiles)
set(planned csrsv sptrsv) # the groups that a plan matters to
if(BATON_BACKEND STREQUAL "cpu")
    # The same code in every back end.
    add_subdirectory(costs)
    add_subdirectory(symbolic)
    add_subdirectory(plug_in)
    baton_add_test_run(tests-default "")
    baton_add_test_run(tests-threads --waiting BATON_CPU_SCHEDULE=threads OMP_NUM_THREADS=3
        OMP_WAIT_POLICY=passive)
    set_tests_properties(tests-threads PROPERTIES PROCESSORS 3)
elseif(BATON_BACKEND STREQUAL "emu")
    # Each hand-off meets both one resident workgroup and several.
    set(residents 1 3 4 1 1 2)
    set(seed 0)
    foreach(handoff IN LISTS handoffs)
        foreach(wave 32 64)
            list(GET residents ${seed} resident)
            math(EXPR seed "${seed} + 1")
            baton_add_test_run(tests-${handoff}-wave${wave} --waiting BATON_HANDOFF=${handoff}
                BATON_EMU_WAVE=${wave} BATON_EMU_SEED=${seed} BATON_EMU_RESIDENT=${resident})
        endforeach()
    endforeach()
    foreach(plan IN LISTS plans)
        foreach(handoff IN LISTS handoffs)
            foreach(wave 32 64)
                math(EXPR seed "${seed} + 1")
                math(EXPR resident "1 + ${seed} % 3")
                baton_add_test_run(tests-${plan}-${handoff}-wave${wave} "${planned}"
                    BATON_PLAN=${plan} BATON_HANDOFF=${handoff} BATON_EMU_WAVE=${wave}
                    BATON_EMU_SEED=${seed} BATON_EMU_RESIDENT=${resident})
            endforeach()
        endforeach()
    endforeach()
    foreach(wave 32 64)
        baton_add_test_run(tests-blocks-slices-wave${wave} "bsrsv;csrsm"
            BATON_PLAN=slices BATON_EMU_WAVE=${wave} BATON_EMU_SEED=${wave})
        baton_add_test_run(tests-plain-wave${wave} --plain
            BATON_EMU_WAVE=${wave} BATON_EMU_SEED=${wave} BATON_EMU_RESIDENT=3)
    endforeach()
else()
    foreach(handoff IN LISTS handoffs)
        baton_add_test_run(tests-${handoff} "" BATON_HANDOFF=${handoff})
        foreach(plan IN LISTS plans)
            baton_add_test_run(tests-${plan}-${handoff} "${planned}"
                BATON_PLAN=${plan} BATON_HANDOFF=${handoff})
        endforeach()
    endforeach()
endif()

add_custom_target(baton-drop-in-tests) # those that scripts/gpu-check runs
if(BATON_BUILD_OVERLAY)
    add_subdirectory(overlay)
    add_dependencies(baton-drop-in-tests baton-overlay-tests)
endif()

# checks/drop-in/check builds this on cpu. Here it goes along to a machine that has a GPU.
if(BATON_BACKEND STREQUAL "cuda" AND NOT BATON_DOUBLE_ONLY)
    add_executable(baton-idioms-test ${PROJECT_SOURCE_DIR}/checks/drop-in/idioms.cpp)
    target_link_libraries(baton-idioms-test PRIVATE baton::baton)
    add_dependencies(baton-drop-in-tests baton-idioms-test)
    add_test(NAME idioms COMMAND baton-idioms-test)
endif()
