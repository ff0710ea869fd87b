// The caller's matrices, vectors and scalars as plain structs. Arrays are in device memory, and
// strides count values.
#pragma once

#include "common/inline.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { BT_FLOAT, BT_DOUBLE, BT_FLOAT_COMPLEX, BT_DOUBLE_COMPLEX, BT_TYPE_COUNT } bt_type;

static inline bool bt_is_complex(bt_type type)
{
    return type == BT_FLOAT_COMPLEX || type == BT_DOUBLE_COMPLEX;
}

static inline size_t bt_type_bytes(bt_type type)
{
    if (type == BT_FLOAT) {
        return sizeof(float);
    }
    return type == BT_DOUBLE_COMPLEX ? 2 * sizeof(double) : sizeof(double);
}

static inline int64_t bt_divide_up(int64_t count, int64_t divisor)
{
    return (count + divisor - 1) / divisor;
}

// A number read on the host already, or one to be read on the device when the work runs.
typedef struct {
    const void *device; // NULL: the number is `real` and `imag`
    bt_type type;       // of what `device` points to
    double real;
    double imag;
} bt_scalar;

typedef struct {
    const void *data;
    bool wide; // int64_t rather than int32_t
} bt_indices;

// For indices in host memory.
BT_INLINE int64_t bt_index_at(bt_indices indices, int64_t position)
{
    return indices.wide ? ((const int64_t *)indices.data)[position]
                        : ((const int32_t *)indices.data)[position];
}

// BSR is BT_CSR with blocks for values.
typedef enum { BT_CSR, BT_CSC, BT_COO, BT_ELL } bt_format;

// Sizes count blocks.
typedef struct {
    bt_format format;
    int64_t rows;
    int64_t columns;
    int64_t entries;  // ELL: rows x width, padding included
    bt_indices major; // CSR: row pointers; CSC: column pointers; COO: rows; ELL: unused
    bt_indices minor; // CSC: rows; otherwise columns. ELL pads with negative ones.
    int base;
} bt_pattern;

typedef struct {
    void *data;
    bt_type type;
    int block_dim; // 1 for scalar formats
    bool column_major_blocks;
    int64_t batch_stride; // 0: all instances share the values
} bt_values;

// Element (i, j) of instance b is data[b * batch_stride + i * row_stride + j * column_stride].
typedef struct {
    void *data;
    int64_t row_stride;
    int64_t column_stride;
    int64_t batch_stride;
} bt_dense;

// All that the size of a scratch buffer depends on.
typedef struct {
    bt_type type;
    int64_t rows;    // of blocks
    int64_t entries; // blocks
    int block_dim;
    int64_t columns; // right-hand sides; factorizations ignore it
    int64_t batch;
} bt_shape;
