# The target check-instructions, which is not built by default.

add_executable(default-protocol EXCLUDE_FROM_ALL default_protocol.c)
target_include_directories(default-protocol PRIVATE ${PROJECT_SOURCE_DIR}/library/src
                           $<TARGET_PROPERTY:baton,INTERFACE_INCLUDE_DIRECTORIES>)

set(specimens ${CMAKE_CURRENT_BINARY_DIR}/specimens.o)
baton_compile_kernels(${CMAKE_CURRENT_SOURCE_DIR}/specimens.hip ${specimens})

if(BATON_BACKEND STREQUAL "hip")
    set(specimen_input ${specimens})
    set(library_input $<TARGET_FILE:baton> $<TARGET_FILE:baton-precond>)
    set(lanes ${CMAKE_CURRENT_BINARY_DIR}/lanes.o)
    baton_compile_kernels(${CMAKE_CURRENT_SOURCE_DIR}/lanes.hip ${lanes})
    set(test_lanes COMMAND python3 -B test_lanes.py ${lanes} --targets ${BATON_GPU_TARGETS})
else()
    set(specimen_input ${CMAKE_CURRENT_BINARY_DIR}/specimens.ptxas)
    get_target_property(library_input baton-core SOURCES)
    get_target_property(object_input baton-object SOURCES)
    list(APPEND library_input ${object_input})
    list(FILTER library_input INCLUDE REGEX "\\.o$")
    list(TRANSFORM library_input REPLACE "\\.o$" ".ptxas")
endif()

add_custom_target(check-instructions
    COMMAND default-protocol
    COMMAND python3 -B test_rules.py ${specimen_input} --targets ${BATON_GPU_TARGETS}
    ${test_lanes}
    COMMAND python3 -B check.py ${library_input} --targets ${BATON_GPU_TARGETS}
    DEPENDS baton baton-precond ${specimens} ${lanes}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL VERBATIM)
