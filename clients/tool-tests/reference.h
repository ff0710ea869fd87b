// Plain sequential IC0 and ILU0 as linear maps, sharing no code with the library.
#pragma once

#include "common/device.h"
#include "solve/vectors.h"

typedef struct {
    const sparse_matrix *a;
    bool cholesky;
    number *factors;
    number *work;
    double *vectors; // the host's copies of a map's operands
    int *diagonals;  // positions
} reference;

// Given the matrix and the kind. Fails at a missing or zero pivot; destroy it either way.
bool reference_factorize(reference *r, failure *why);
void reference_destroy(reference *r);

bool reference_multiply(void *context, double *x, double *y, failure *why);
bool reference_precondition(void *context, double *x, double *y, failure *why);
