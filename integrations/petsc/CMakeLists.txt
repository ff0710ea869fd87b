# The PETSc preconditioner. Part of Baton's build under BATON_PETSC, and also a project of its own
# for an installed Baton, since it fits only the PETSc that it was compiled with.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET baton::baton)
    project(baton-petsc LANGUAGES C)
    find_package(baton 0.2 REQUIRED)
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
find_package(MPI REQUIRED COMPONENTS C)

add_library(baton_petsc MODULE pc.c factors.c local_matrix.c)
target_link_libraries(baton_petsc PRIVATE baton::baton PkgConfig::PETSC MPI::MPI_C)
# PetscFinalize closes its libraries, which must not unmap the code of OpenMP's idle threads.
target_link_options(baton_petsc PRIVATE LINKER:-z,nodelete)
install(TARGETS baton_petsc DESTINATION ${CMAKE_INSTALL_LIBDIR})

if(BATON_BUILD_TESTS)
    add_subdirectory(tests)
endif()
