// Colouring and checking a CSR matrix. Only the sizes do not block. `fraction`, `ncolors` and
// `data_status` are in host memory in either pointer mode.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// csrcolor: gives every row of a symmetric pattern a colour, from 0, that none of its neighbours
// has. `reordering` is NULL, or receives the rows, from 0, in a stable sort by colour.
ROCSPARSE_EXPORT rocsparse_status
rocsparse_scsrcolor(rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz,
                    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
                    const rocsparse_int *col_ind, const float *fraction, rocsparse_int *ncolors,
                    rocsparse_int *coloring, rocsparse_int *reordering, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_dcsrcolor(rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz,
                    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
                    const rocsparse_int *col_ind, const double *fraction, rocsparse_int *ncolors,
                    rocsparse_int *coloring, rocsparse_int *reordering, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrcolor(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    const float *fraction, rocsparse_int *ncolors, rocsparse_int *coloring,
    rocsparse_int *reordering, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrcolor(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    const double *fraction, rocsparse_int *ncolors, rocsparse_int *coloring,
    rocsparse_int *reordering, rocsparse_mat_info info);

// check_matrix_csr: bad data is a success, with the finding in `data_status`. Only pointers that do
// not span nnz entries give invalid_value.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scheck_matrix_csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const float *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_index_base base,
    rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcheck_matrix_csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const double *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_index_base base,
    rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccheck_matrix_csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcheck_matrix_csr_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scheck_matrix_csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const float *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_index_base base,
    rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, rocsparse_data_status *data_status, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcheck_matrix_csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const double *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_index_base base,
    rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, rocsparse_data_status *data_status, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccheck_matrix_csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, rocsparse_data_status *data_status, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcheck_matrix_csr(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_matrix_type matrix_type, rocsparse_fill_mode fill_mode,
    rocsparse_storage_mode storage_mode, rocsparse_data_status *data_status, void *temp_buffer);
