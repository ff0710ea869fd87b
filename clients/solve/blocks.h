// Groups a square matrix's rows and columns into dense blocks.
#pragma once

#include "common/matrix.h"

// Appends rows with only `diagonal` in them, until `block` divides the rows.
bool pad_to_blocks(sparse_matrix *a, int block, double diagonal, failure *why);

typedef struct {
    sparse_matrix pattern; // of blocks
    void *values;          // row-major blocks
} block_matrix;

// For a padded matrix. Destroy the result after a failure too.
bool group_into_blocks(const sparse_matrix *a, int block, scalar_type type, block_matrix *grouped,
                       failure *why);
void block_matrix_destroy(block_matrix *grouped);
