// A sequential PETSc matrix, as Baton's preconditioner object reads it.
#pragma once

#include "device.h"

#include <baton/precond.h>
#include <petscmat.h>

// All zero is empty.
typedef struct {
    PetscInt block_rows, block_size;
    PetscInt *row_starts, *columns; // a copy, by which to know the pattern in another Mat
    PetscObjectId id;
    PetscObjectState nonzero_state;
} local_pattern;

// Refuses a matrix that is not square, or not AIJ, BAIJ or SBAIJ. `changed` tells whether the
// pattern is another than at the last call.
PetscErrorCode local_pattern_update(local_pattern *pattern, Mat mat, bool *changed);
bool local_pattern_has_diagonal(const local_pattern *pattern, PetscInt block_row);
PetscErrorCode local_pattern_clear(local_pattern *pattern);

typedef struct {
    PetscScalar *data;
    bool on_host;
} local_values;

// Only for reading. Values that PETSc keeps on Baton's device stay there.
PetscErrorCode local_values_get(Mat mat, local_values *values);
PetscErrorCode local_values_restore(Mat mat, local_values *values);

typedef struct {
    baton_matrix described;
    device_buffer indices[3];
} local_matrix;

// `permutation` is NULL or on the host. The index arrays are copied to where the values lie.
PetscErrorCode local_matrix_open(local_matrix *matrix, const local_pattern *pattern,
                                 local_values values, const PetscInt *permutation, void *stream);
PetscErrorCode local_matrix_close(local_matrix *matrix);
