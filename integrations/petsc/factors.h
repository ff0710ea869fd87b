// The life of a matrix's preconditioner object: when it is created or updated, and how it failed.
#pragma once

#include "local_matrix.h"
#include "request.h"

typedef struct {
    MatFactorError error;
    PetscInt block_row; // -1 if unknown
    char cause[256];
} breakdown;

// All zero is empty.
typedef struct {
    request asked;
    IS order; // NULL, or one that PETSc has already found
    local_pattern pattern;
    symmetry assumed;
    bool values_on_host;
    baton_precond *object;          // after a breakdown, NULL or with earlier factors
    const baton_precond_info *info; // NULL after a breakdown
    PetscReal boost;                // what the object makes of a zero pivot
    breakdown failure;
    int analyses, factorizations;
} factors;

// Turns a status of Baton's into an error of PETSc's.
PetscErrorCode check_baton(int status);

// After a change, the next factorization starts afresh. `order` may be NULL.
PetscErrorCode factors_configure(factors *f, const request *asked, IS order);

// A breakdown is no error: it is left in `failure`.
PetscErrorCode factors_compute(factors *f, Mat mat);

PetscErrorCode factors_view(const factors *f, PetscViewer viewer);
PetscErrorCode factors_clear(factors *f);
