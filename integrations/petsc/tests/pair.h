// Two solvers of one system, PETSc's and Baton's, and what is expected of them.
#pragma once

#include "problem.h"

#define EXPECT(condition, ...) PetscCheck(condition, PETSC_COMM_SELF, PETSC_ERR_PLIB, __VA_ARGS__)

// Each rank's factorization, as block Jacobi and additive Schwarz are told of it.
#define PETSC_ILU "-sub_pc_type ilu"
#define PETSC_ICC "-sub_pc_type icc"
#define BATON_ILU "-sub_pc_type baton"
#define BATON_IC "-sub_pc_type baton -sub_pc_baton_type ic0"
#define BATON_IN_ILU "-sub_pc_type ilu -sub_pc_factor_mat_solver_type baton"
#define BATON_IN_ICC "-sub_pc_type icc -sub_pc_factor_mat_solver_type baton"

// Options. The default is GMRES with block Jacobi.
typedef struct {
    const char *petsc, *baton, *both;
} method;

typedef struct {
    KSP petsc, baton;
    PetscOptions options; // the default ones, until the pair is destroyed
} pair;

// Sets the preconditioners up, on the blocks too. Without options for PETSc, its solver is NULL.
// Needs PETSc's log, to see that PETSc's solver does not use Baton.
PetscErrorCode pair_create(method m, Mat mat, pair *both);
PetscErrorCode pair_destroy(pair *both);

PetscErrorCode solve(KSP ksp, KSPConvergedReason *reason, PetscInt *iterations);

typedef PetscErrorCode application(PC pc, Vec r, Vec z);

PetscErrorCode expect_close(Vec expected, Vec found);
PetscErrorCode expect_same_result(const pair *both, application *petsc, application *baton);
PetscErrorCode expect_same_application(const pair *both);
PetscErrorCode expect_same_iterations(const pair *both);
PetscErrorCode expect_convergence(KSP ksp, PetscInt most_iterations);

// Of -ksp_view, for a solver on one rank.
PetscErrorCode expect_in_view(KSP ksp, const char *words);

// Baton's work since the last call. Needs PETSc's log.
PetscErrorCode forget_work(void);
PetscErrorCode expect_work(int analyses, int factorizations);
