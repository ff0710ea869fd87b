string(TOUPPER ${BATON_BACKEND} BATON_BACKEND_UPPER)
foreach(header rocsparse-config.h rocsparse-version.h)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/${header}.in
                   ${PROJECT_BINARY_DIR}/include/rocsparse/${header} @ONLY)
endforeach()

set(patterns src/*/*.c)
foreach(folder IN LISTS BATON_SOURCE_FOLDERS)
    list(APPEND patterns src/${folder}/*.c)
endforeach()
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

add_library(baton SHARED ${sources})
add_library(baton::baton ALIAS baton)
target_include_directories(baton PRIVATE src PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(baton PUBLIC ${BATON_PUBLIC_LIBRARIES} PRIVATE ${BATON_PRIVATE_LIBRARIES} m)

if(BATON_BACKEND STREQUAL "hip")
    target_include_directories(baton SYSTEM PUBLIC ${BATON_HIP_INCLUDE_DIR})
    target_compile_definitions(baton PUBLIC __HIP_PLATFORM_AMD__)
else()
    target_include_directories(baton PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include/compat>)
endif()

if(BATON_BACKEND MATCHES "cuda|hip")
    file(GLOB vendor_sources CONFIGURE_DEPENDS src/common/gpu/vendor/*.hip)
    baton_add_kernels(baton ${vendor_sources} ${BATON_KERNEL_SOURCES})
endif()

set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
target_link_options(baton PRIVATE LINKER:--version-script=${exports})
if(NOT BATON_SANITIZERS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    # Clang leaves the sanitizers' runtime to the program.
    target_link_options(baton PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(baton PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
