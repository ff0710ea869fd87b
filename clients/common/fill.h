// Gives a square matrix a larger pattern, with a full diagonal. Any values stay, and new entries
// are zero. Destroy the matrix after a failure too.
#pragma once

#include "common/matrix.h"

// The pattern of (A + I)^2.
bool fill_to_square(sparse_matrix *a, failure *why);

// Renumbers rows and columns by approximate minimum degree, and gives the pattern of the complete
// factors of A + A^T. ILU0 then drops nothing. Fails in a build without SuiteSparse.
bool fill_to_complete_factors(sparse_matrix *a, failure *why);
