# PETSc programs that neither include nor link Baton: they load it with -dll_append.
add_library(baton-petsc-support STATIC pair.c problem.c)
target_link_libraries(baton-petsc-support PUBLIC PkgConfig::PETSC m)
foreach(program compare gpu interface matrices pivots refusals timing)
    add_executable(baton-petsc-${program} ${program}.c)
    target_link_libraries(baton-petsc-${program} PRIVATE baton-petsc-support)
    set(${program} $<TARGET_FILE:baton-petsc-${program}>)
endforeach()
find_package(ZLIB REQUIRED)
add_library(baton-petsc-files STATIC matrix_file.c)
target_link_libraries(baton-petsc-files PRIVATE PkgConfig::PETSC ZLIB::ZLIB)
target_link_libraries(baton-petsc-matrices PRIVATE baton-petsc-files)
target_link_libraries(baton-petsc-timing PRIVATE baton-petsc-files)

# The arguments after `ranks` are the command; `runner`, if set, gets the whole mpiexec line.
# Open MPI stays on this machine, and runs in containers, where the user is root and the cores are
# few. What it leaks is not Baton's.
function(baton_add_mpi_test name ranks)
    if(NOT petsc_lacks_mpi)
        set(launcher ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks})
    elseif(ranks GREATER 1)
        return()
    endif()
    add_test(NAME petsc-${name}-${ranks}
             COMMAND ${runner} ${launcher} ${ARGN} -dll_append $<TARGET_FILE:baton_petsc>)
    set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
        OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
        OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
        OMP_NUM_THREADS=1 ASAN_OPTIONS=detect_leaks=0)
    set_tests_properties(petsc-${name}-${ranks} PROPERTIES
                         ENVIRONMENT "${environment}" PROCESSORS ${ranks} TIMEOUT 300)
endfunction()

set(runner "")
baton_add_mpi_test(refusals 2 ${refusals})
baton_add_mpi_test(pivots 2 ${pivots})
baton_add_mpi_test(interface 1 ${interface})
baton_add_mpi_test(beside-rocsparse 1 ${CMAKE_CURRENT_SOURCE_DIR}/beside-rocsparse ${BATON_BACKEND}
                   $<TARGET_FILE:baton_petsc> $<TARGET_FILE:baton::precond>
                   $<TARGET_FILE:baton::baton> ${interface})
if(BATON_BACKEND STREQUAL "emu")
    baton_add_mpi_test(compare 2 ${compare} -side 3 -quick)
    return()
endif()
file(STRINGS ${BATON_PETSC_CONFIGURATION} shares_device REGEX "define PETSC_HAVE_${backend} ")
if(shares_device)
    baton_add_mpi_test(gpu 1 ${gpu})
endif()
baton_add_mpi_test(compare 1 ${compare})
baton_add_mpi_test(compare 2 ${compare})
baton_add_mpi_test(threads 1 env OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
                   BATON_CPU_SCHEDULE=threads ${compare} -side 4)

set(BATON_MATRICES ${CMAKE_CURRENT_SOURCE_DIR}/../../../../shared/matrices CACHE PATH
    "Optional folder of Matrix Market files for the tests")
if(EXISTS ${BATON_MATRICES}/opm_spe9.mtx.gz)
    baton_add_mpi_test(matrices 1 ${matrices} -matrices ${BATON_MATRICES})
    baton_add_mpi_test(matrices 2 ${matrices} -matrices ${BATON_MATRICES})
endif()

find_path(BATON_PETSC_EXAMPLES ksp/ksp/tutorials/ex2.c HINTS ${PETSC_PREFIX} $ENV{PETSC_DIR}
          PATH_SUFFIXES share/petsc/examples/src src)
if(NOT BATON_PETSC_EXAMPLES)
    message(STATUS "Baton: PETSc's tutorials were not found, so they are not tested")
    return()
endif()
add_executable(petsc-poisson ${BATON_PETSC_EXAMPLES}/ksp/ksp/tutorials/ex2.c)
add_executable(petsc-cavity ${BATON_PETSC_EXAMPLES}/snes/tutorials/ex19.c)
foreach(tutorial petsc-poisson petsc-cavity)
    target_compile_options(${tutorial} PRIVATE -w)
    target_link_libraries(${tutorial} PRIVATE PkgConfig::PETSC m)
endforeach()
set(runner ${CMAKE_CURRENT_SOURCE_DIR}/tutorial)
foreach(ranks 1 2)
    baton_add_mpi_test(poisson ${ranks} $<TARGET_FILE:petsc-poisson> -m 60 -n 60 -ksp_type cg)
    baton_add_mpi_test(cavity ${ranks} $<TARGET_FILE:petsc-cavity> -da_refine 3 -lidvelocity 50
                       -grashof 100 -dm_mat_type baij)
endforeach()
