// Reads Matrix Market files, plain or gzip. docs/inputs.md lists the forms that it takes.
#pragma once

#include "common/matrix.h"

// Mirrors symmetric storage and sums repeated entries. A failure names the line and the cause, and
// leaves a zeroed matrix.
bool read_matrix_market(const char *path, sparse_matrix *a, failure *why);
