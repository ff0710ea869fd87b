// Writes Matrix Market files that read back to the same bits. A name that ends in .gz gives gzip.
// A failure leaves any earlier file of the name as it was.
#pragma once

#include "common/matrix.h"

typedef struct {
    const char *path;
    const sparse_matrix *a;
} matrix_file;

enum { MOST_MATRIX_FILES = 4 };

// Replaces no file until all are written, so that a new factor never lies beside an old one.
bool write_matrices(const matrix_file *matrices, int count, failure *why);

// One column in array form, from doubles or pairs of them.
bool write_vector(const char *path, const double *x, int length, bool is_complex, failure *why);
