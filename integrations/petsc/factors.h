// A local matrix's incomplete factors on Baton's device: L U or, if it is mirrored, L D L^H.
#pragma once

#include "local_matrix.h"

#include <rocsparse/rocsparse.h>

typedef struct factors factors;

typedef struct {
    rocsparse_singularity kind;
    int64_t block_row;
} breakdown;

// Analyses the pattern. After a failure too, `created` must be destroyed.
PetscErrorCode factors_create(const local_matrix *local, factors **created);

PetscErrorCode factors_compute(factors *f, const local_matrix *local, Mat mat, breakdown *first);

// Both vectors are on the host, and may be one. A first transposed call analyses.
PetscErrorCode factors_apply(factors *f, bool transposed, const PetscScalar *x, PetscScalar *y);

PetscErrorCode factors_destroy(factors **destroyed);
