# More libraries from libbaton's code: the stand-in for librocsparse, and the overlays.

option(BATON_ROCSPARSE_DROP_IN "Also install librocsparse.so and the rocsparse CMake package" OFF)
option(BATON_ROCSPARSE_OVERWRITE "Let the install replace a real rocSPARSE's or HIP's files" OFF)
option(BATON_BUILD_OVERLAY "Build the overlays, for use beside the real rocSPARSE or cuSPARSE"
       ${PROJECT_IS_TOP_LEVEL})

if(BATON_ROCSPARSE_DROP_IN)
    baton_add_rocsparse_library(baton-rocsparse $<TARGET_OBJECTS:baton-api>)
    baton_use_headers(baton-rocsparse INTERFACE)
    add_library(roc::rocsparse ALIAS baton-rocsparse)
    set_target_properties(baton-rocsparse PROPERTIES
        OUTPUT_NAME rocsparse EXPORT_NAME rocsparse VERSION 1.0 SOVERSION 1
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/drop-in)
endif()

if(BATON_BUILD_OVERLAY)
    find_package(Threads REQUIRED)
    set(folder ${PROJECT_SOURCE_DIR}/integrations/overlay)

    # The public functions are compiled again, hidden and renamed.
    add_library(baton-overlay-api OBJECT $<TARGET_PROPERTY:baton-api,SOURCES>)
    target_link_libraries(baton-overlay-api PRIVATE baton-internals)
    target_compile_definitions(baton-overlay-api PRIVATE BATON_HIDE_EXPORTS)
    target_compile_options(baton-overlay-api PRIVATE -include${folder}/rocsparse/routines.h)

    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/rocsparse/*.c)
    baton_add_rocsparse_library(baton-overlay ${sources} $<TARGET_OBJECTS:baton-overlay-api>)
    target_link_libraries(baton-overlay PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
    target_include_directories(baton-overlay PRIVATE ${folder}/rocsparse)
    add_library(baton::overlay ALIAS baton-overlay)
    set_target_properties(baton-overlay PROPERTIES EXPORT_NAME overlay)
endif()

function(baton_add_cusparse_overlay)
    set(folder ${PROJECT_SOURCE_DIR}/integrations/overlay)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/cusparse/*.c)
    set_source_files_properties(${folder}/cusparse/lookup.c PROPERTIES
        COMPILE_OPTIONS "-O2;-foptimize-sibling-calls;-fno-sanitize=all")
    baton_add_library(baton-cusparse baton-core cusparse-exports.map ${sources}
                      $<TARGET_OBJECTS:baton-overlay-api>)
    target_include_directories(baton-cusparse PRIVATE ${folder}/cusparse)
    target_include_directories(baton-cusparse SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
    target_link_libraries(baton-cusparse PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

if(BATON_BUILD_OVERLAY AND BATON_BACKEND STREQUAL "cuda" AND TARGET CUDA::cusparse)
    baton_add_cusparse_overlay()
    # A preload's libraries would take the place of those that the program brings, as wheels do.
    target_link_options(baton-cusparse PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
        LINKER:--whole-archive,$<TARGET_FILE:CUDA::cudart_static>,--no-whole-archive)
    target_link_libraries(baton-cusparse PRIVATE rt)
    add_library(baton::cusparse ALIAS baton-cusparse)
    set_target_properties(baton-cusparse PROPERTIES EXPORT_NAME cusparse)
endif()
