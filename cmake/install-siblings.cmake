# The overlays and the stand-in for rocSPARSE. Included before anything else is installed, since even
# a plain install has headers with rocSPARSE's names.

set(guarded_headers rocsparse/rocsparse.h)
set(guarded_libraries "")
if(NOT BATON_BACKEND STREQUAL "hip")
    list(APPEND guarded_headers hip/hip_runtime_api.h)
endif()
if(BATON_ROCSPARSE_DROP_IN)
    list(APPEND guarded_libraries librocsparse.so* cmake/rocsparse/rocsparse-config.cmake)
    if(NOT BATON_BACKEND STREQUAL "hip")
        list(APPEND guarded_libraries cmake/hip/hip-config.cmake)
    endif()
endif()
if(NOT BATON_ROCSPARSE_OVERWRITE)
    configure_file(cmake/install-guard.cmake.in package/install-guard.cmake @ONLY)
    install(SCRIPT ${PROJECT_BINARY_DIR}/package/install-guard.cmake ALL_COMPONENTS)
endif()

# They bring no headers: the program has the real library's.
if(BATON_BUILD_OVERLAY)
    install(TARGETS baton-overlay EXPORT baton-targets)
endif()
if(TARGET baton::cusparse)
    install(TARGETS baton-cusparse EXPORT baton-targets)
endif()

# Installs the package `name`, which accepts a request for any version up to `version`.
function(baton_install_package name version)
    set(stem ${PROJECT_BINARY_DIR}/package/${name}-config)
    configure_file(cmake/${name}-config.cmake.in ${stem}.cmake @ONLY)
    write_basic_package_version_file(${stem}-version.cmake VERSION ${version}
                                     COMPATIBILITY AnyNewerVersion)
    install(FILES ${stem}.cmake ${stem}-version.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/${name})
endfunction()

# Joins the numbers of a header's *_VERSION_MAJOR, _MINOR and _PATCH.
function(baton_read_version header result)
    file(STRINGS ${header} lines REGEX "^#define [A-Z]+_VERSION_(MAJOR|MINOR|PATCH) ")
    string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
    list(JOIN numbers . ${result})
    set(${result} ${${result}} PARENT_SCOPE)
endfunction()

if(BATON_ROCSPARSE_DROP_IN)
    install(TARGETS baton-rocsparse EXPORT rocsparse-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT rocsparse-targets NAMESPACE roc::
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/rocsparse)
    file(RELATIVE_PATH package_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/rocsparse
         ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    baton_read_version(${PROJECT_SOURCE_DIR}/cmake/rocsparse-version.h.in version)
    baton_install_package(rocsparse ${version})
    if(NOT BATON_BACKEND STREQUAL "hip")
        baton_read_version(${PROJECT_SOURCE_DIR}/library/include/compat/hip/hip_version.h version)
        baton_install_package(hip ${version})
    endif()
endif()
