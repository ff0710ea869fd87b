# The preconditioner object. Its tests link the library's own objects, because on cpu and emu the
# shared library has a private copy of the runtime, which knows nothing of a test's streams.

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(baton-precond-test-objects OBJECT ${sources})
target_link_libraries(baton-precond-test-objects PRIVATE baton-internals baton-test-settings)

# Further arguments are sources.
function(baton_add_static_tests name)
    add_executable(${name} ${ARGN} $<TARGET_OBJECTS:baton-api> $<TARGET_OBJECTS:baton-precond-api>
                   $<TARGET_OBJECTS:baton-test-objects> $<TARGET_OBJECTS:baton-precond-test-objects>)
    baton_link_whole(${name} baton-core)
    target_link_libraries(${name} PRIVATE baton-object baton-test-settings)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS test_*.c)
baton_add_static_tests(baton-precond-tests ${sources})
target_link_libraries(baton-precond-tests PRIVATE $<TARGET_NAME_IF_EXISTS:baton::amd-ordering>)

# The arguments after `selection` set the run's environment.
function(baton_add_precond_run name selection)
    add_test(NAME ${name} COMMAND baton-precond-tests ${selection})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}" TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

add_test(NAME precond-interface COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-interface
         ${PROJECT_SOURCE_DIR}/library/include/baton/precond.h $<TARGET_FILE:baton-precond>)
set_tests_properties(precond-interface PROPERTIES TIMEOUT 60 SKIP_RETURN_CODE 77)

if(BATON_BACKEND STREQUAL "emu")
    foreach(wave 32 64)
        baton_add_precond_run(precond-plain-wave${wave} --plain
            BATON_EMU_WAVE=${wave} BATON_EMU_SEED=${wave})
        foreach(resident 1 3)
            baton_add_precond_run(precond-wave${wave}-resident${resident} --waiting
                BATON_EMU_WAVE=${wave} BATON_EMU_RESIDENT=${resident}
                BATON_EMU_SEED=${wave}${resident} BATON_TEST_SEED=${wave}${resident})
        endforeach()
    endforeach()
else()
    baton_add_precond_run(precond "")
endif()
if(BATON_BACKEND STREQUAL "cpu")
    baton_add_precond_run(precond-threads "" BATON_CPU_SCHEDULE=threads OMP_NUM_THREADS=3
        OMP_WAIT_POLICY=passive)
    set_tests_properties(precond-threads PROPERTIES PROCESSORS 3)
endif()
