// Runs a routine on a formula's matrix. The host holds only a piece of the entries at a time.
#pragma once

#include "support/formula.h"
#include "support/options.h"

// CSR from zero, on the device. Freed with the scope.
typedef struct {
    formula f;
    int type; // real
    bool wide_pointers;
    int64_t entries;
    int64_t *starts; // on the host
    void *row_ptr;
    void *col_ind;
    void *values;
} formula_matrix;

formula_matrix formula_matrix_create(formula f, int type, bool wide_pointers);

typedef struct {
    double analysis_seconds;
    double compute_seconds;
    size_t buffer_bytes;
    const char *fallback; // as baton_get_last_kernel gives it
} formula_costs;

// Fails unless every result is exact. Of the options, it takes a routine of one column and the
// triangle.
formula_costs formula_run(const formula_matrix *a, options o);
