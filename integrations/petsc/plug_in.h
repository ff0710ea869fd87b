// What the library registers with PETSc.
#pragma once

#include <petscpc.h>

// Of both the PCType and the MatSolverType.
#define BATON_NAME "baton"

extern PetscLogEvent analysis_event, factor_event, solve_event;

PetscErrorCode pc_create(PC pc);
