# PETSc programs that neither include nor link Baton: they load it with -dll_append.
add_library(baton-petsc-problem STATIC problem.c)
target_link_libraries(baton-petsc-problem PUBLIC PkgConfig::PETSC MPI::MPI_C m)
foreach(program compare refusals timing)
    add_executable(baton-petsc-${program} ${program}.c)
    target_link_libraries(baton-petsc-${program} PRIVATE baton-petsc-problem)
endforeach()

# The arguments after `ranks` are the command; `runner`, if set, gets the whole mpiexec line.
# Open MPI stays on this machine, and runs in containers, where the user is root and the cores are
# few. What it leaks is not Baton's.
function(baton_add_mpi_test name ranks)
    add_test(NAME petsc-${name}-${ranks}
             COMMAND ${runner} ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${ARGN}
                     -dll_append $<TARGET_FILE:baton_petsc>)
    set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
        OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
        OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
        OMP_NUM_THREADS=1 ASAN_OPTIONS=detect_leaks=0)
    set_tests_properties(petsc-${name}-${ranks} PROPERTIES
                         ENVIRONMENT "${environment}" PROCESSORS ${ranks} TIMEOUT 300)
endfunction()

set(runner "")
set(compare $<TARGET_FILE:baton-petsc-compare>)
baton_add_mpi_test(refusals 2 $<TARGET_FILE:baton-petsc-refusals>)
if(BATON_BACKEND STREQUAL "emu")
    baton_add_mpi_test(compare 2 ${compare} -side 3)
    return()
endif()
baton_add_mpi_test(compare 1 ${compare})
baton_add_mpi_test(compare 2 ${compare})
baton_add_mpi_test(threads 1 env OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
                   BATON_CPU_SCHEDULE=threads ${compare} -side 4)
baton_add_mpi_test(timing 2 $<TARGET_FILE:baton-petsc-timing> -side 32)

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
    target_link_libraries(${tutorial} PRIVATE PkgConfig::PETSC MPI::MPI_C m)
endforeach()
set(runner ${CMAKE_CURRENT_SOURCE_DIR}/tutorial)
foreach(ranks 1 2)
    baton_add_mpi_test(poisson ${ranks} $<TARGET_FILE:petsc-poisson> -m 60 -n 60 -ksp_type cg)
    baton_add_mpi_test(cavity ${ranks} $<TARGET_FILE:petsc-cavity> -da_refine 3 -lidvelocity 50
                       -grashof 100 -dm_mat_type baij)
endforeach()
