# The vector passes of baton-solve: threads on cpu, and kernels on the other back ends.

if(BATON_BACKEND STREQUAL "cpu")
    target_sources(baton-solve-parts PRIVATE ${CMAKE_CURRENT_LIST_DIR}/cpu/passes.c)
    return()
endif()

set(kernels ${CMAKE_CURRENT_LIST_DIR}/gpu/kernels.hip)
target_sources(baton-solve-parts PRIVATE ${CMAKE_CURRENT_LIST_DIR}/gpu/passes.c)
# Both have a folder `common`, and the clients' comes first.
target_include_directories(baton-solve-parts PRIVATE . ${PROJECT_SOURCE_DIR}/library/src)
if(BATON_BACKEND STREQUAL "emu")
    # From this archive the linker takes the device, and leaves the parts that need the library's.
    add_library(baton-emulated-device STATIC $<TARGET_OBJECTS:baton-emulator>)
    target_sources(baton-solve-parts PRIVATE ${kernels})
    set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS
        "$<TARGET_PROPERTY:baton-kernels,COMPILE_OPTIONS>")
    target_link_libraries(baton-solve-parts PRIVATE baton-emulator-headers baton-emulated-device)
else()
    set(object ${CMAKE_CURRENT_BINARY_DIR}/solve-kernels.o)
    baton_compile_kernels(${kernels} ${object} -I${CMAKE_CURRENT_SOURCE_DIR})
    target_sources(baton-solve-parts PRIVATE ${object})
    target_link_libraries(baton-solve-parts PRIVATE stdc++) # for the launch stubs
endif()
