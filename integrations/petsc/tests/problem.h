// Matrices and solvers for the PETSc programs here, which know Baton only as an option's value.
#pragma once

#include <petscksp.h>

#include <stdbool.h>

typedef struct {
    MatType type;
    PetscInt side; // of a cubic grid
    PetscInt block_dim;
    bool diagonal_neighbours; // 27 points, not 7
    bool symmetric;           // and positive definite
    bool hermitian;           // with `symmetric`, in a complex PETSc
    int variant;              // of the values
} problem;

// Distributed over PETSC_COMM_WORLD.
PetscErrorCode problem_create(const problem *p, Mat *mat);
PetscErrorCode problem_set_values(const problem *p, Mat mat);

// The same in every run, at any number of ranks.
PetscErrorCode right_hand_side_create(Mat mat, Vec *b);

typedef struct {
    KSPType krylov;
    PCType outer; // bjacobi or asm
    bool cholesky;
    bool baton; // or else PETSc's ILU(0) or ICC(0), without shifts
} method;

// Sets the preconditioner up, on the blocks too.
PetscErrorCode solver_create(const method *m, Mat mat, KSP *ksp);
PetscErrorCode solver_set_up(KSP ksp);
