// The generic sparse matrix descriptor.
#pragma once

#include "common/mat_descr.h"
#include "common/matrix.h"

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
    struct bt_store *store; // analyses, which even a const descriptor gains
};

// The matrix in plain form. Gives not_implemented unless it holds values of `compute_type`, and
// routines compute in that type.
rocsparse_status bt_spmat_view(const char *caller, rocsparse_const_spmat_descr descr,
                               int64_t compute_type, bt_matrix *matrix);

// The check of every *_set_strided_batch.
rocsparse_status bt_check_batch(const char *caller, int count, int64_t stride);
