# Settings for every target in the project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A build folder can be copied to another machine, and an installed tree can be moved.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
list(APPEND CMAKE_INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# How users of pkg-config link the GPU's runtime, whose folder the loader may not search.
function(baton_runtime_flags result folder library)
    set(flags "")
    if(NOT folder MATCHES "^(/usr)?/lib(64)?(/${CMAKE_LIBRARY_ARCHITECTURE})?$")
        set(flags -L${folder} -Wl,-rpath,${folder})
    endif()
    set(${result} ${flags} -l${library} PARENT_SCOPE)
endfunction()

set(BATON_WARNINGS -Wall -Wextra)
if(BATON_WERROR)
    list(APPEND BATON_WARNINGS -Werror)
endif()
add_compile_options(${BATON_WARNINGS})

set(BATON_TYPE_LETTERS s d c z)
if(BATON_DOUBLE_ONLY)
    set(BATON_TYPE_LETTERS d)
    add_compile_definitions(BATON_DOUBLE_ONLY)
endif()

file(GLOB_RECURSE BATON_KERNEL_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/src/*.hip)

set(BATON_OBJECT_KERNEL_SOURCES ${BATON_KERNEL_SOURCES})
list(FILTER BATON_KERNEL_SOURCES EXCLUDE REGEX "/precond/object/")
list(FILTER BATON_OBJECT_KERNEL_SOURCES INCLUDE REGEX "/precond/object/")

find_program(BATON_CCACHE ccache)
if(BATON_CCACHE)
    # With relative paths, copies of the source tree share their cache entries.
    set(BATON_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${BATON_CCACHE})
    foreach(language C CXX)
        if(NOT DEFINED CMAKE_${language}_COMPILER_LAUNCHER)
            set(CMAKE_${language}_COMPILER_LAUNCHER ${BATON_LAUNCHER})
        endif()
    endforeach()
endif()
