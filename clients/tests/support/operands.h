// Matrices and vectors laid out in device memory as the options say. Tests see the matrix as
// expanded scalar CSR and the vectors as packed columns, instance after instance.
#pragma once

#include "support/device.h"
#include "support/options.h"
#include "support/pattern.h"

// Packed numbers scattered over a device array. The gaps hold NaN.
typedef struct {
    int type;
    bool conjugated;
    int instances;
    size_t count;      // packed numbers of one instance
    size_t *positions; // of each in the first instance
    size_t stride;     // between instances
    size_t length;     // of the whole array
    void *device;
} operand;

void operand_write(const operand *o, const number *packed);
void operand_poison(const operand *o);

// Fails if anything has written to a gap.
number *operand_read(const operand *o);

typedef struct {
    int64_t *host; // with the base added
    size_t count;
    bool wide;
    void *device;
} index_array;

void index_array_write(const index_array *indices);
void expect_indices_unchanged(const index_array *indices);

typedef struct {
    index_array major; // pointers, or the rows of COO; empty for ELL
    index_array minor;
    int width; // of ELL
    operand values;
} sparse_operand;

sparse_operand sparse_operand_create(const options *o, const pattern *blocks);
rocsparse_spmat_descr sparse_descriptor(const options *o, const pattern *blocks,
                                        const sparse_operand *a);

rocsparse_status set_sparse_batch(int format, rocsparse_spmat_descr descr, int count,
                                  int64_t stride);

typedef struct {
    int rows;
    int columns;
    bool by_rows;
    int ld;
    operand values;
} dense_operand;

dense_operand dense_operand_create(const options *o, int rows, bool by_rows, int instances);

// A dnmat for a routine of many columns, and a dnvec otherwise.
void *dense_descriptor(const options *o, const dense_operand *x, bool transposed);

// For defer.
void release_sparse(void *descr);
void release_vector(void *descr);
void release_matrix(void *descr);

// `shift` bytes into an allocation that ends where the array does.
void *device_alloc_shifted(size_t bytes, size_t shift);
