// A random matrix with a dominant diagonal. Its sizes depend on its rows alone, so only the indices
// tell two patterns apart.
#pragma once

#include "bench.h"

enum { MOST_ROWS = 60, MOST_BLOCK_DIM = 4, MOST_ENTRIES = 5 * MOST_ROWS };

typedef struct {
    cudaDataType type;
    int rows; // of blocks
    int block_dim;
    int base;
    bool is_wide;
    bool is_coo;
    bool is_unsorted;
    bool has_real_diagonal;

    int entries;
    int row_of[MOST_ENTRIES];
    int column_of[MOST_ENTRIES];
    void *major; // these three are on the device
    void *minor;
    void *values;
} matrix;

cudaDataType random_type(void);

// From the members before `entries`.
void create_matrix(matrix *a);

// These write into the same arrays.
void renew_pattern(matrix *a);
void renew_values(const matrix *a);
void upload_pattern(const matrix *a);

// Of a block row, the first diagonal element. With `alone`, the blocks before it become zero.
void set_diagonal(const matrix *a, int row, number value, bool alone);

int find_diagonal(const matrix *a, int row);

static inline int value_count(const matrix *a)
{
    return a->entries * a->block_dim * a->block_dim;
}
