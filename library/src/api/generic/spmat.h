// The generic sparse matrix descriptor.
#pragma once

#include "api/call.h"
#include "api/mat_descr.h"

// The arrays are named as in bt_pattern, and sizes count blocks.
struct _rocsparse_spmat_descr {
    rocsparse_format format;
    int64_t rows;
    int64_t cols;
    int64_t nnz;
    const void *major;
    const void *minor;
    const void *values;
    rocsparse_indextype major_type;
    rocsparse_indextype minor_type;
    rocsparse_datatype data_type;
    rocsparse_direction dir;
    int64_t block_dim;
    int64_t width; // ELL
    struct _rocsparse_mat_descr attributes;
    int batch_count;
    int64_t batch_stride;
    uint64_t edition;
    bt_store *store;           // analyses, which even a const descriptor gains
    bt_store *iterative_store; // spitsv's, of which each preprocess drops the earlier ones
};

// The matrix in plain form. Gives not_implemented unless it holds values of `compute_type`, and
// routines compute in that type.
rocsparse_status bt_spmat_view(const char *caller, rocsparse_const_spmat_descr descr,
                               int64_t compute_type, bt_matrix *matrix);

// The check of every *_set_strided_batch.
rocsparse_status bt_check_batch(const char *caller, int count, const char *stride_name,
                                int64_t stride);

// Checks for a square matrix of a type that a solve, or else a factorization, takes. Describes the
// call but for its handle and kind of plan, with the descriptor's store and batch.
rocsparse_status bt_spmat_call(const char *caller, rocsparse_const_spmat_descr descr,
                               int64_t compute_type, bool solve, bt_call *call);

// These three are for each format's own functions.
rocsparse_status bt_spmat_create(const char *caller, rocsparse_const_spmat_descr *descr,
                                 struct _rocsparse_spmat_descr matrix);
rocsparse_status bt_spmat_check_format(const char *caller, rocsparse_const_spmat_descr descr,
                                       rocsparse_format format);
rocsparse_status bt_spmat_set_pointers(const char *caller, rocsparse_spmat_descr descr,
                                       rocsparse_format format, const void *major,
                                       const void *minor, const void *values);
