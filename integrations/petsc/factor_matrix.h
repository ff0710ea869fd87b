// Baton's factors as a factored Mat. It serves -pc_factor_mat_solver_type baton, and PC baton.
#pragma once

#include "factors.h"

PetscErrorCode factor_matrix_create(Mat mat, MatFactorType type, Mat *created);

factors *factor_matrix_factors(Mat factored);

// A breakdown is an error only if `mat` asks for that, as with PETSc's own factorizations.
PetscErrorCode factor_matrix_compute(Mat factored, Mat mat);
