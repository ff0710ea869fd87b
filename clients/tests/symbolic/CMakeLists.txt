# Orderings, fill and matchings. Calls for memory pass through the fault tests' runtime.c.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(baton-symbolic-tests ${sources} ../faults/runtime.c)
target_link_libraries(baton-symbolic-tests PRIVATE
    baton-symbolic baton-core baton-test-settings $<TARGET_NAME_IF_EXISTS:baton::amd-ordering>)

set(wrapped malloc calloc realloc aligned_alloc posix_memalign free hipGetDevice)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(baton-symbolic-tests PRIVATE ${wrapped})

add_test(NAME symbolic COMMAND baton-symbolic-tests)
# Its large cases would take hours in quadratic time.
set_tests_properties(symbolic PROPERTIES TIMEOUT 600)
