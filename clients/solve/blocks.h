// Groups a square matrix's rows and columns into dense blocks.
#pragma once

#include "common/matrix.h"

typedef struct {
    sparse_matrix pattern; // of blocks
    void *values;          // row-major blocks
} block_matrix;

// Rows of the identity pad the last block. Destroy the result after a failure too.
bool group_into_blocks(const sparse_matrix *a, int block, scalar_type type, block_matrix *grouped,
                       failure *why);
void block_matrix_destroy(block_matrix *grouped);

// The first `rows` rows and columns, with every block dense.
bool ungroup_blocks(const block_matrix *grouped, int block, scalar_type type, int rows,
                    sparse_matrix *a, failure *why);
