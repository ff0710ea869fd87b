// Matrices made from others. Rows of the operands may be unsorted; those of the results are sorted.
#pragma once

#include "common/matrix.h"

// Column k of the result is row order[k] of a, or without an order row k.
bool matrix_transpose(const sparse_matrix *a, const int *order, sparse_matrix *transposed,
                      failure *why);

// Makes row and column order[k] of a square matrix its row and column k.
bool matrix_renumber(sparse_matrix *a, const int *order, failure *why);

// The pattern of a b.
bool multiply_patterns(const sparse_matrix *a, const sparse_matrix *b, sparse_matrix *product,
                       failure *why);
