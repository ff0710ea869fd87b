// Writes Matrix Market files that read back to the same bits. A name that ends in .gz gives gzip.
#pragma once

#include "common/matrix.h"

typedef enum { PART_LOWER, PART_UNIT_LOWER, PART_UPPER, PART_DIAGONAL } matrix_part;

// The part includes the diagonal.
bool write_matrix_part(const char *path, const sparse_matrix *a, matrix_part part, failure *why);

// One column in array form, from doubles or pairs of them.
bool write_vector(const char *path, const double *x, int length, bool is_complex, failure *why);

// Finds a bad path before long work does. Changes no file.
bool can_write(const char *path, failure *why);
