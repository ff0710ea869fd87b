# The PETSc preconditioner. Part of Baton's build under BATON_PETSC, and also a project of its own
# for an installed Baton, since it fits only the PETSc that it was compiled with.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET baton::precond)
    project(baton-petsc LANGUAGES C)
    find_package(baton 0.2 REQUIRED)
    set(BATON_BACKEND ${baton_BACKEND})
    include(GNUInstallDirs)
    option(BATON_BUILD_TESTS "Build the comparisons with PETSc's own preconditioners" OFF)
    enable_testing()
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_C_VISIBILITY_PRESET hidden)
    set(CMAKE_INSTALL_RPATH $ORIGIN)
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

find_package(PkgConfig REQUIRED)
if(DEFINED ENV{PETSC_DIR})
    set(ENV{PKG_CONFIG_PATH} "$ENV{PETSC_DIR}/$ENV{PETSC_ARCH}/lib/pkgconfig:$ENV{PKG_CONFIG_PATH}")
endif()
pkg_check_modules(PETSC IMPORTED_TARGET PETSc>=3.18)
if(NOT PETSC_FOUND)
    message(FATAL_ERROR "PETSc 3.18 or later was not found: install libpetsc-real-dev, "
                        "or set PETSC_DIR and PETSC_ARCH in the environment")
endif()
# A PETSc that was built without MPI has a stand-in of its own.
find_file(BATON_PETSC_CONFIGURATION petscconf.h HINTS ${PETSC_INCLUDE_DIRS} REQUIRED)
file(STRINGS ${BATON_PETSC_CONFIGURATION} petsc_lacks_mpi REGEX "define PETSC_HAVE_MPIUNI")
if(NOT petsc_lacks_mpi)
    find_package(MPI REQUIRED COMPONENTS C)
    target_link_libraries(PkgConfig::PETSC INTERFACE MPI::MPI_C)
endif()

add_library(baton_petsc MODULE device.c factor_matrix.c factors.c local_matrix.c pc.c plug_in.c
            request.c solves.c)
# Not baton::baton, whose rocSPARSE and HIP names would meet the real ones in PETSc's process.
target_link_libraries(baton_petsc PRIVATE baton::precond PkgConfig::PETSC)
string(TOUPPER ${BATON_BACKEND} backend)
target_compile_definitions(baton_petsc PRIVATE BATON_ON_${backend} BATON_VERSION="${baton_VERSION}")
if(BATON_BACKEND MATCHES "cuda|hip")
    # Only its way to the GPU's runtime.
    target_include_directories(baton_petsc PRIVATE
        $<TARGET_PROPERTY:baton::baton,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(baton_petsc PRIVATE
        $<TARGET_PROPERTY:baton::baton,INTERFACE_COMPILE_DEFINITIONS>)
    get_target_property(runtime baton::baton INTERFACE_LINK_LIBRARIES)
    target_link_libraries(baton_petsc PRIVATE ${runtime})
endif()
install(TARGETS baton_petsc DESTINATION ${CMAKE_INSTALL_LIBDIR})

if(BATON_BUILD_TESTS)
    add_subdirectory(tests)
endif()
