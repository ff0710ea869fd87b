string(TOUPPER ${BATON_BACKEND} BATON_BACKEND_UPPER)
foreach(header rocsparse-config.h rocsparse-version.h)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/${header}.in
                   ${PROJECT_BINARY_DIR}/include/rocsparse/${header} @ONLY)
endforeach()

# Gives a target the public headers, and with them the runtime's.
function(baton_use_headers target scope)
    target_include_directories(${target} ${scope}
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/include>
        $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(BATON_BACKEND STREQUAL "hip")
        # ROCm's folder has the real rocsparse.h. Baton's comes first and, by not being a system
        # folder, stays first in a program that links hip::host before it. CMake 3.22 lacks both.
        set_target_properties(${target} PROPERTIES IMPORTED_NO_SYSTEM ON EXPORT_NO_SYSTEM ON)
        target_include_directories(${target} SYSTEM ${scope} ${BATON_HIP_INCLUDE_DIR})
        target_compile_definitions(${target} ${scope} __HIP_PLATFORM_AMD__)
    else()
        target_include_directories(${target} ${scope}
            $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/include/compat>)
    endif()
endfunction()

# For code that includes the library's own headers.
add_library(baton-internals INTERFACE)
target_include_directories(baton-internals INTERFACE src)
baton_use_headers(baton-internals INTERFACE)
target_link_libraries(baton-internals INTERFACE
    ${BATON_PUBLIC_LIBRARIES} ${BATON_PRIVATE_LIBRARIES} m)

# All the layers below the interfaces, with the kernels. Every shared library holds a copy.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.c)
list(FILTER sources EXCLUDE REGEX "/(api|symbolic|${BATON_UNUSED_FOLDERS})/")
set(object_sources ${sources})
list(FILTER sources EXCLUDE REGEX "/object/")
add_library(baton-core STATIC ${sources})
target_link_libraries(baton-core PUBLIC baton-internals)

# Apart from the core, which libbaton holds whole, so that libbaton does not need SuiteSparse.
# What links this must link the core too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/precond/symbolic/*.c)
add_library(baton-symbolic STATIC ${sources})
target_link_libraries(baton-symbolic PUBLIC baton-internals
                      PRIVATE $<TARGET_NAME_IF_EXISTS:baton::amd-ordering>)

# The preconditioner object, which only its own library needs.
list(FILTER object_sources INCLUDE REGEX "/object/")
add_library(baton-object STATIC ${object_sources})
target_link_libraries(baton-object PUBLIC baton-symbolic baton-core)

if(BATON_BACKEND MATCHES "cuda|hip")
    baton_add_kernels(baton-core ${BATON_KERNEL_SOURCES})
    baton_add_kernels(baton-object ${BATON_OBJECT_KERNEL_SOURCES})
endif()

# Whole, since some of it is only there to be exported.
function(baton_link_whole target archive)
    target_link_libraries(${target} PRIVATE -Wl,--whole-archive ${archive} -Wl,--no-whole-archive)
    if(NOT BATON_BACKEND STREQUAL "cpu")
        set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    endif()
endfunction()

# Further arguments are sources. `exports` is a version script in cmake/.
function(baton_add_library name archive exports)
    add_library(${name} SHARED ${ARGN})
    baton_link_whole(${name} ${archive})
    set(exports ${PROJECT_SOURCE_DIR}/cmake/${exports})
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports})
    # dlclose would also unload OpenMP's runtime, under the workers that still run its code.
    target_link_options(${name} PRIVATE LINKER:-z,nodelete)
    if(NOT BATON_SANITIZERS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
        # Clang leaves the sanitizers' runtime to the program.
        target_link_options(${name} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${name} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/library)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/api/*.c)
list(FILTER sources EXCLUDE REGEX "/api/object/")
add_library(baton-api OBJECT ${sources})
target_link_libraries(baton-api PRIVATE baton-internals)

# Further arguments are sources. The library offers the rocSPARSE interface.
function(baton_add_rocsparse_library name)
    baton_add_library(${name} baton-core exports.map ${ARGN})
    target_link_libraries(${name} PUBLIC ${BATON_PUBLIC_LIBRARIES})
endfunction()

baton_add_rocsparse_library(baton $<TARGET_OBJECTS:baton-api>)
baton_use_headers(baton PUBLIC)
add_library(baton::baton ALIAS baton)

file(GLOB sources CONFIGURE_DEPENDS src/api/object/*.c)
add_library(baton-precond-api OBJECT ${sources})
target_link_libraries(baton-precond-api PRIVATE baton-internals)

baton_add_library(baton-precond baton-object precond-exports.map $<TARGET_OBJECTS:baton-precond-api>)
target_include_directories(baton-precond PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/include>)
target_link_libraries(baton-precond INTERFACE ${BATON_SANITIZERS})
set_target_properties(baton-precond PROPERTIES EXPORT_NAME precond)
add_library(baton::precond ALIAS baton-precond)
