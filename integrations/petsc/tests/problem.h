// Matrices for the PETSc programs here, which know Baton only as an option's value.
#pragma once

#include <petscksp.h>

#include <stdbool.h>

typedef enum { REAL_VALUES, HERMITIAN_VALUES, COMPLEX_SYMMETRIC_VALUES } imaginary_part;

typedef struct {
    MatType type;
    PetscInt side; // of a cubic grid
    PetscInt block_dim;
    bool diagonal_neighbours; // 27 points, not 7
    bool symmetric;           // and positive definite
    imaginary_part imaginary; // with `symmetric`, in a complex PETSc
    bool rotated;             // each node's equations, so that the diagonal is zero
    int variant;              // of the values
} problem;

// Distributed over PETSC_COMM_WORLD.
PetscErrorCode problem_create(const problem *p, Mat *mat);
PetscErrorCode problem_set_values(const problem *p, Mat mat);

// The same in every run, at any number of ranks.
PetscErrorCode right_hand_side_create(Mat mat, Vec *b);

// Sequential AIJ, from `rows` squared values by rows. Zeros are not stored.
PetscErrorCode small_matrix_create(PetscInt rows, const PetscReal *values, Mat *mat);
