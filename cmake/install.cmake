# The library, its headers, baton.pc and the CMake package.

if(BATON_CHECK_ONLY)
    install(CODE "message(FATAL_ERROR \"This build cannot be installed: it needs ROCm 6 or later\")")
    return()
endif()

include(CMakePackageConfigHelpers)
include(cmake/install-siblings.cmake)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/baton)

install(TARGETS baton baton-precond EXPORT baton-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY library/include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE
        PATTERN compat EXCLUDE)
if(NOT BATON_BACKEND STREQUAL "hip")
    install(DIRECTORY library/include/compat/ TYPE INCLUDE)
endif()
# As source, since a compiled module serves only one version of one compiler.
install(FILES integrations/fortran/baton.f90 DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/baton)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs samples integrations/petsc TYPE DOC USE_SOURCE_PERMISSIONS)

install(EXPORT baton-targets NAMESPACE baton:: DESTINATION ${package_dir})
install(FILES integrations/fortran/baton-fortran.cmake DESTINATION ${package_dir})
file(RELATIVE_PATH package_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/baton
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/baton-config.cmake.in package/baton-config.cmake @ONLY)
# As with the soname, only a new major version may break a program.
write_basic_package_version_file(package/baton-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/baton-config.cmake
              ${PROJECT_BINARY_DIR}/package/baton-config-version.cmake DESTINATION ${package_dir})

# Paths in baton.pc are relative to the file, so `cmake --install --prefix` works.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN BATON_PC_CFLAGS " " pc_cflags)
list(JOIN BATON_PC_LIBS " " pc_libs)
foreach(name baton baton-precond)
    configure_file(cmake/${name}.pc.in package/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
