// Real Matrix Market files in coordinate form, which may be compressed.
#pragma once

#include <petscmat.h>

typedef struct {
    const char *path;
    PetscInt block_size; // above 1, the matrix is BAIJ
    PetscInt rotation;   // of each block's equations
} matrix_file;

// Sets MAT_SYMMETRIC as the file says.
PetscErrorCode matrix_file_read(matrix_file in, Mat *mat);
