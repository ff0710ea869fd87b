// Runs all the preconditioners of a comparison on one system.
#pragma once

#include "solve/compare.h"
#include "solve/compare_table.h"

typedef struct {
    const char *input;
    solver_options options;
    linear_system as_given;
    linear_system coloured; // only if there is a peer library
} contest;

// Load the contest on the host, which any thread may do. Destroy it after a failure too.
bool contest_load(const comparison *c, const char *input, contest *loaded, failure *why);
void contest_destroy(contest *loaded);

// False only if the device cannot take the matrix.
bool contest_run(const comparison *c, const contest *loaded, table_row *row, failure *why);
