// The routines that time the preconditioner object.
#pragma once

#include "bench/report.h"

typedef struct {
    const workload *w;           // the input's pattern with the benchmark's values
    const sparse_matrix *valued; // the same pattern with the input's own
    bool has_own_values;         // or else with a Laplacian's
    const char *words;
    const contender *peer; // NULL if there is none
    void *peer_library;
    double budget;
} precond_case;

// Fills in the line's measurements, for the routine that it names.
void time_precond_routine(const precond_case *c, result *line);
