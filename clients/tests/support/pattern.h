// Square sparsity patterns on the host: CSR from zero, sorted, freed with the scope.
#pragma once

#include "support/harness.h"

typedef struct {
    const char *name;
    int rows;
    int entries;
    int *row_ptr;
    int *columns;
} pattern;

typedef struct {
    int rows;
    int count;
    int capacity;
    struct coordinate {
        int row;
        int column;
    } *entries;
} pattern_builder;

// Entries come in any order. Those outside the matrix, and repeats, are dropped.
void pattern_add(pattern_builder *builder, int row, int column);
pattern pattern_finish(pattern_builder *builder, const char *name);

// `reversed` numbers rows and columns from the other end.
pattern pattern_mirrored(const pattern *source, bool transposed, bool reversed);

// Each entry gains its mirror image.
pattern pattern_symmetrized(pattern source);

// Each entry becomes a dense block.
pattern pattern_expanded(const pattern *blocks, int block_dim);

// The entry's index, or -1.
int pattern_find(const pattern *p, int row, int column);
int pattern_longest_row(const pattern *p);

static inline int row_length(const pattern *p, int row)
{
    return p->row_ptr[row + 1] - p->row_ptr[row];
}
