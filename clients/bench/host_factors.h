// A preconditioner object's factors on the host, by which its results are checked.
#pragma once

#include "bench/check.h"
#include "common/precond_calls.h"

// L U approximates the matrix whose entry (i, j) is A(row_order[i], column_order[j]).
typedef struct {
    sparse_matrix lower;
    sparse_matrix upper;
    int *row_order; // both NULL for none
    int *column_order;
} host_factors;

// Destroy the factors after a failure too.
bool download_factors(baton_precond *object, const workload *w, host_factors *f, failure *why);
void host_factors_destroy(host_factors *f);

// Both in one matrix, as ILU0 leaves them: without L's unit diagonal.
bool combine_factors(const host_factors *f, sparse_matrix *both, failure *why);

// Whether the job's y solves L U y = x, in the factors' numbering. Merged levels and compact
// storage round differently from substitution, so the bound is the root of `epsilon`.
bool check_apply(const job *work, const workload *w, const host_factors *f, double epsilon,
                 verdict *v, failure *why);
