// Writes Matrix Market files that read back to the same bits. A name that ends in .gz gives gzip.
// A failure leaves any earlier file of the name as it was.
#pragma once

#include "common/matrix.h"

typedef enum { PART_LOWER, PART_UNIT_LOWER, PART_UPPER, PART_DIAGONAL } matrix_part;

typedef struct {
    const char *path;
    matrix_part part; // which includes the diagonal
} part_file;

enum { MOST_PARTS = 2 };

// Replaces no file until all are written, so that a new factor never lies beside an old one.
bool write_matrix_parts(const sparse_matrix *a, const part_file *parts, int count, failure *why);

// One column in array form, from doubles or pairs of them.
bool write_vector(const char *path, const double *x, int length, bool is_complex, failure *why);
