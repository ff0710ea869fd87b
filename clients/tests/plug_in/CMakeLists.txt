# It takes only the library's headers, and loads the library itself.
add_executable(baton-plug-in-test plug_in.c)
baton_use_headers(baton-plug-in-test PRIVATE)
target_link_libraries(baton-plug-in-test PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(baton-plug-in-test baton baton-precond)

add_test(NAME plug-in COMMAND baton-plug-in-test $<TARGET_FILE:baton>)
set_tests_properties(plug-in PROPERTIES ENVIRONMENT OMP_NUM_THREADS=2 TIMEOUT 60)
add_test(NAME plug-in-precond COMMAND baton-plug-in-test $<TARGET_FILE:baton-precond>)
set_tests_properties(plug-in-precond PROPERTIES
    ENVIRONMENT "OMP_NUM_THREADS=2;BATON_CPU_SCHEDULE=threads" TIMEOUT 60)
