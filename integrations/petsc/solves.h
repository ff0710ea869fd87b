// Applies a preconditioner object to PETSc's vectors and dense matrices, wherever they lie.
#pragma once

#include "device.h"

#include <baton/precond.h>
#include <petscmat.h>

typedef struct {
    baton_precond *object; // NULL: results are infinite, which is how other ranks learn of it
    baton_part part;
    baton_operation operation;
    PetscLogDouble flops;   // for one vector
    device_buffer *staging; // for arrays that the back end cannot read
} solver;

// PETSc shows where a dense matrix lies only from version 3.19.
#define SOLVES_DENSE_IN_PLACE (PETSC_VERSION_GE(3, 19, 0) || !SHARES_PETSC_DEVICE)

PetscErrorCode solve_vector(solver s, Vec r, Vec z);
PetscErrorCode solve_columns(solver s, Mat r, Mat z);
