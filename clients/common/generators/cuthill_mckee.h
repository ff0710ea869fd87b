// The reverse Cuthill-McKee order, which keeps a matrix's entries near its diagonal.
#pragma once

#include "common/matrix.h"

// The rows of a symmetric and connected pattern, in their new order. The caller frees them.
int *reverse_cuthill_mckee(const sparse_matrix *a, failure *why);
