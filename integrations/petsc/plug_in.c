#include "plug_in.h"

#include "factor_matrix.h"

PetscLogEvent analysis_event, factor_event, solve_event;

// PETSc derives this name from the library's file name.
__attribute__((visibility("default"))) PetscErrorCode PetscDLLibraryRegister_baton_petsc(void)
{
    PetscFunctionBegin;
    PetscCall(PCRegister(BATON_NAME, pc_create));
    // Or else PETSc would start its list of solver types anew with Baton, and lose its own.
    PetscCall(MatInitializePackage());
    // PETSc matches the start of a matrix type's name, so these cover the types for GPUs too.
    PetscCall(MatSolverTypeRegister(BATON_NAME, MATSEQAIJ, MAT_FACTOR_ILU, factor_matrix_create));
    PetscCall(MatSolverTypeRegister(BATON_NAME, MATSEQAIJ, MAT_FACTOR_ICC, factor_matrix_create));
    PetscCall(MatSolverTypeRegister(BATON_NAME, MATSEQBAIJ, MAT_FACTOR_ILU, factor_matrix_create));
    PetscCall(MatSolverTypeRegister(BATON_NAME, MATSEQBAIJ, MAT_FACTOR_ICC, factor_matrix_create));
    PetscCall(MatSolverTypeRegister(BATON_NAME, MATSEQSBAIJ, MAT_FACTOR_ICC, factor_matrix_create));
    PetscCall(PetscLogEventRegister("BatonAnalysis", PC_CLASSID, &analysis_event));
    PetscCall(PetscLogEventRegister("BatonFactor", PC_CLASSID, &factor_event));
    PetscCall(PetscLogEventRegister("BatonSolve", PC_CLASSID, &solve_event));
    PetscFunctionReturn(0);
}
