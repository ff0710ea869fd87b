// The part of a sequential PETSc matrix that a factorization reads, as BSR arrays on the host.
#pragma once

#include <petscmat.h>

#include <stdbool.h>

typedef struct {
    PetscInt block_rows, block_dim, blocks;
    PetscInt *row_ptr, *col_ind; // PETSc's pattern, as it was when this was made
    // With `mirrored`, the arrays below are the conjugate transpose of the upper triangle: PETSc's
    // Cholesky reads that one, and SBAIJ has no other, whereas Baton reads the lower.
    bool mirrored;
    PetscInt *lower_row_ptr, *lower_col_ind;
    PetscInt *source; // of each lower block, among PETSc's
} local_matrix;

// Refuses a matrix that is not AIJ, BAIJ or, with `mirrored`, SBAIJ. `changed` tells whether the
// pattern is another than at the last call.
PetscErrorCode local_matrix_update(local_matrix *local, Mat mat, bool mirrored, bool *changed);

// Writes the values in the order of the whole pattern or, if mirrored, of the lower one.
PetscErrorCode local_matrix_get_values(const local_matrix *local, Mat mat, PetscScalar *values);

PetscErrorCode local_matrix_clear(local_matrix *local);
