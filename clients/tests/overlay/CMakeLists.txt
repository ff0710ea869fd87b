# The overlay, over a stand-in for the real rocSPARSE and over libbaton itself.

add_library(rocsparse-stand-in SHARED stand_in.c stand_in_generic.c)
target_include_directories(rocsparse-stand-in PUBLIC
    $<TARGET_PROPERTY:baton,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(rocsparse-stand-in PUBLIC
    $<TARGET_PROPERTY:baton,INTERFACE_COMPILE_DEFINITIONS>)
target_link_libraries(rocsparse-stand-in PUBLIC ${BATON_PUBLIC_LIBRARIES})
set_target_properties(rocsparse-stand-in PROPERTIES OUTPUT_NAME rocsparse SOVERSION 1)

# As an archive, so that the programs take only what the stand-in can serve.
add_library(baton-test-support STATIC $<TARGET_OBJECTS:baton-test-objects>)
set_target_properties(baton-test-support PROPERTIES LINKER_LANGUAGE C)
add_dependencies(baton-test-support baton-tests)

add_library(baton-overlay-cases OBJECT test_overlay.c)
target_include_directories(baton-overlay-cases PRIVATE .. ${CMOCKA_INCLUDE_DIR})
target_link_libraries(baton-overlay-cases PRIVATE rocsparse-stand-in)

# Further arguments are libraries, in the order in which the loader searches them.
function(baton_add_overlay_program name)
    add_executable(${name} $<TARGET_OBJECTS:baton-overlay-cases>
        "$<FILTER:$<TARGET_OBJECTS:baton-tests>,INCLUDE,/test_client_(petsc|rocalution)[^/]+$>")
    target_link_libraries(${name} PRIVATE baton-test-support ${ARGN} ${CMOCKA_LIBRARY} m
                          Threads::Threads ${CMAKE_DL_LIBS})
    # The stand-in has rocSPARSE's soname, and must be found before one on LD_LIBRARY_PATH.
    target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
    add_dependencies(${name} baton-overlay)
endfunction()

# Further arguments are the command.
function(baton_add_overlay_run name environment)
    add_test(NAME overlay-${name} COMMAND ${ARGN})
    set_tests_properties(overlay-${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600
        SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "cannot be preloaded")
endfunction()

baton_add_overlay_program(baton-overlay-tests baton-overlay rocsparse-stand-in)
baton_add_overlay_run(linked "" baton-overlay-tests)

add_executable(baton-late-load-test late_load.c)
target_include_directories(baton-late-load-test PRIVATE
    $<TARGET_PROPERTY:baton,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(baton-late-load-test PRIVATE
    $<TARGET_PROPERTY:baton,INTERFACE_COMPILE_DEFINITIONS>)
target_link_libraries(baton-late-load-test PRIVATE baton-overlay ${CMAKE_DL_LIBS})
baton_add_overlay_run(late-load "" baton-late-load-test $<TARGET_FILE:rocsparse-stand-in>)

# libbaton comes last, to satisfy the linker and as the host's HIP runtime. A call that reached its
# routines with the stand-in's objects would fail. The sanitizers must be loaded first, so not on emu.
if(NOT BATON_SANITIZERS)
    set(preload LD_PRELOAD=$<TARGET_FILE:baton-overlay> BATON_TEST_SIZE=small)
    baton_add_overlay_program(baton-preload-tests rocsparse-stand-in baton)
    baton_add_overlay_run(preloaded "${preload}" baton-preload-tests)
    baton_add_overlay_run(over-baton "${preload}"
        baton-tests "[bc]sr*" "sps[vm]" clients descriptors report)
endif()
