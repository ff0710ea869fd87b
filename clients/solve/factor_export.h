// The object's factors as host matrices, without the rows that pad a block.
#pragma once

#include "solve/preconditioner.h"

enum { MOST_EXPORTS = 4 };

// P A Q is about L L^H, L U or L D L^H. P and Q are there only if either is not the identity.
typedef struct {
    char letters[MOST_EXPORTS + 1];
    sparse_matrix matrices[MOST_EXPORTS];
} exported_factors;

// `rows` are those before the padding. Destroy the result after a failure too.
bool export_factors(const preconditioner *m, const device *d, int rows, exported_factors *out,
                    failure *why);
void exported_factors_destroy(exported_factors *factors);
