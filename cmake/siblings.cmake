# Two more libraries from libbaton's code: the stand-in for librocsparse, and the overlay.

option(BATON_ROCSPARSE_DROP_IN "Also install librocsparse.so and the rocsparse CMake package" OFF)
option(BATON_ROCSPARSE_OVERWRITE "Let the install replace a real rocSPARSE's or HIP's files" OFF)
option(BATON_BUILD_OVERLAY "Build libbaton-overlay.so, for use beside the real rocSPARSE"
       ${PROJECT_IS_TOP_LEVEL})

# Further arguments are sources. The library gets libbaton's kernels and settings too.
function(baton_add_sibling name)
    get_target_property(kernels baton SOURCES)
    list(FILTER kernels INCLUDE REGEX "\\.o$|TARGET_OBJECTS")
    add_library(${name} SHARED ${ARGN} ${kernels})
    set(objects ${kernels})
    list(FILTER objects INCLUDE REGEX "\\.o$")
    if(objects)
        set_source_files_properties(${objects} PROPERTIES GENERATED ON)
    endif()
    add_dependencies(${name} baton)
    foreach(property LINK_LIBRARIES LINK_OPTIONS LINK_DEPENDS INTERFACE_LINK_LIBRARIES VERSION
                     SOVERSION)
        get_target_property(value baton ${property})
        if(NOT value MATCHES "-NOTFOUND$")
            set_target_properties(${name} PROPERTIES ${property} "${value}")
        endif()
    endforeach()
    set(language CXX)
    if(BATON_BACKEND STREQUAL "cpu")
        set(language C)
    endif()
    set_target_properties(${name} PROPERTIES
        LINKER_LANGUAGE ${language} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/library)
endfunction()

function(baton_copy_interface name)
    foreach(property INCLUDE_DIRECTORIES SYSTEM_INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
        get_target_property(value baton INTERFACE_${property})
        if(value)
            set_target_properties(${name} PROPERTIES INTERFACE_${property} "${value}")
        endif()
    endforeach()
endfunction()

if(BATON_ROCSPARSE_DROP_IN)
    baton_add_sibling(baton-rocsparse $<TARGET_OBJECTS:baton>)
    baton_copy_interface(baton-rocsparse)
    add_library(roc::rocsparse ALIAS baton-rocsparse)
    set_target_properties(baton-rocsparse PROPERTIES
        OUTPUT_NAME rocsparse EXPORT_NAME rocsparse VERSION 1.0 SOVERSION 1
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/drop-in)
endif()

if(BATON_BUILD_OVERLAY)
    find_package(Threads REQUIRED)
    set(folder ${PROJECT_SOURCE_DIR}/library)

    # The public functions are compiled again, hidden and renamed. The back end's objects are shared.
    file(GLOB front_end CONFIGURE_DEPENDS ${folder}/src/*/*.c)
    add_library(baton-overlay-core OBJECT ${front_end})
    target_compile_definitions(baton-overlay-core PRIVATE BATON_HIDE_EXPORTS)
    target_compile_options(baton-overlay-core PRIVATE -include${folder}/overlay/routines.h)

    file(GLOB sources CONFIGURE_DEPENDS ${folder}/overlay/*.c)
    baton_add_sibling(baton-overlay ${sources} $<TARGET_OBJECTS:baton-overlay-core>
        "$<FILTER:$<TARGET_OBJECTS:baton>,EXCLUDE,baton\\.dir/(\\./)?src/[^/]+/[^/]+$>")
    target_link_libraries(baton-overlay PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
    foreach(target baton-overlay-core baton-overlay)
        target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:baton,INCLUDE_DIRECTORIES>)
        target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:baton,COMPILE_DEFINITIONS>)
    endforeach()
    add_library(baton::overlay ALIAS baton-overlay)
    set_target_properties(baton-overlay PROPERTIES EXPORT_NAME overlay)
endif()
