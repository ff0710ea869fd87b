// A dense matrix as a caller would hand it over.
#pragma once

#include "precond/support/dense.h"
#include "support/options.h"

#include <baton/precond.h>

// All are ints, for the sweeps, and zero is the plain choice.
typedef struct {
    int wide;
    int base;
    int column_major_blocks;
    int by_columns;
    int on_host;
    int unsorted;
    int stored;          // a baton_stored
    int has_other_half;  // of a matrix with one stored triangle, and NaNs in it
    const int *ordering; // of the block rows, from 0
} form;

// Mixes in what leaves the mathematics alone.
void mix_form(sweep *s, form *f);

// In host memory, from 0.
typedef struct {
    form form;
    int type;
    int dim;
    int rows;
    int64_t *starts;
    int64_t *columns;
    int64_t *sources; // by value: its place in a dense matrix, or -1 for a NaN
} encoding;

encoding encode(const dense *a, form f);

// These arrays lie where the form says. They are overwritten and freed with the scope.
baton_matrix matrix_for(const encoding *e, const dense *a);
void *values_for(const encoding *e, const dense *a);
void *indices_for(form f, const int64_t *indices, int64_t count);
void *permutation_for(form f, const int *order, int count); // NULL stays NULL
