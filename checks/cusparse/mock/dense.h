// The mock's arithmetic, on dense copies. Like cuSPARSE, it divides by a zero on the diagonal.
#pragma once

#include "../element.h"

typedef struct {
    int size;
    number *values;
    int64_t *positions; // in the caller's array, from one; 0 where nothing is stored
} dense;

typedef struct {
    void *data;
    cudaDataType type;
    int64_t row_stride;
    int64_t column_stride;
} strided;

typedef struct {
    bool upper;
    bool unit;
    cusparseOperation_t op;
} triangle;

dense create_dense(int size);
void destroy_dense(dense *a);

static inline int at(const dense *a, int row, int column)
{
    return row * a->size + column;
}

void load_values(const dense *a, const void *values, cudaDataType type);
void store_values(const dense *a, void *values, cudaDataType type);

void solve_dense(const dense *a, triangle part, number alpha, strided x, strided y, int columns);

// Both give the first row with a bad pivot, or -1. Pivots up to `tolerance` become `boost`.
int factorize_lu(const dense *a, double tolerance, number boost);
int factorize_cholesky(const dense *a);
