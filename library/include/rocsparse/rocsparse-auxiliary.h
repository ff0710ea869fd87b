// The handle, errors and descriptors. No descriptor owns or copies an array. Anything may be
// destroyed while its work is still queued, in any order; that may wait for the work.
#pragma once

#include <rocsparse/rocsparse-debug.h>
#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// A handle belongs to the device that was current when it was made.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_handle(rocsparse_handle *handle);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle);
ROCSPARSE_EXPORT rocsparse_status rocsparse_handle_create(rocsparse_handle *handle,
                                                          hipStream_t stream,
                                                          rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_handle_destroy(rocsparse_handle handle,
                                                           rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream);
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_stream(rocsparse_handle handle,
                                                       hipStream_t *stream);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle,
                                                             rocsparse_pointer_mode pointer_mode);
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle,
                                                             rocsparse_pointer_mode *pointer_mode);

// The rocSPARSE version followed, as major * 100000 + minor * 100 + patch, and Baton's own name and
// version in at most 64 bytes.
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_version(rocsparse_handle handle, int *version);
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char *rev);

// Statuses and errors as text.
ROCSPARSE_EXPORT const char *rocsparse_get_status_name(rocsparse_status status);
ROCSPARSE_EXPORT const char *rocsparse_get_status_description(rocsparse_status status);
ROCSPARSE_EXPORT const char *rocsparse_error_get_message(rocsparse_error error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_error(rocsparse_error error);

// The classic matrix descriptor. It starts as general, base zero, lower, non-unit and sorted.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr *descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_mat_descr(rocsparse_mat_descr dest,
                                                           rocsparse_mat_descr src);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_index_base(rocsparse_mat_descr descr,
                                                               rocsparse_index_base index_base);
ROCSPARSE_EXPORT rocsparse_index_base rocsparse_get_mat_index_base(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_type(rocsparse_mat_descr descr,
                                                         rocsparse_matrix_type type);
ROCSPARSE_EXPORT rocsparse_matrix_type rocsparse_get_mat_type(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_fill_mode(rocsparse_mat_descr descr,
                                                              rocsparse_fill_mode fill_mode);
ROCSPARSE_EXPORT rocsparse_fill_mode rocsparse_get_mat_fill_mode(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_diag_type(rocsparse_mat_descr descr,
                                                              rocsparse_diag_type diag_type);
ROCSPARSE_EXPORT rocsparse_diag_type rocsparse_get_mat_diag_type(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_set_mat_storage_mode(rocsparse_mat_descr descr, rocsparse_storage_mode storage_mode);
ROCSPARSE_EXPORT rocsparse_storage_mode rocsparse_get_mat_storage_mode(rocsparse_mat_descr descr);

// An info holds the classic routines' analyses, pivots and settings. Copying one blocks.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info *info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest,
                                                          rocsparse_mat_info src);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info);

// CSR. After *_set_pointers, the next analysis starts afresh. A batch shares the first instance's
// pattern, and its strides count values.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csr_descr(
    rocsparse_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz, void *row_ptr,
    void *col_ind, void *val, rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
// For hipSPARSE: without entries, row_ptr may be NULL until rocsparse_csr_set_pointers.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csr_descr_SWDEV_453599(
    rocsparse_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz, void *row_ptr,
    void *col_ind, void *val, rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_csr_descr(
    rocsparse_const_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz,
    const void *row_ptr, const void *col_ind, const void *val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_get(rocsparse_spmat_descr descr, int64_t *rows,
                                                    int64_t *cols, int64_t *nnz, void **row_ptr,
                                                    void **col_ind, void **val,
                                                    rocsparse_indextype *row_ptr_type,
                                                    rocsparse_indextype *col_ind_type,
                                                    rocsparse_index_base *idx_base,
                                                    rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_csr_get(rocsparse_const_spmat_descr descr, int64_t *rows, int64_t *cols,
                        int64_t *nnz, const void **row_ptr, const void **col_ind, const void **val,
                        rocsparse_indextype *row_ptr_type, rocsparse_indextype *col_ind_type,
                        rocsparse_index_base *idx_base, rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr,
                                                             void *row_ptr, void *col_ind,
                                                             void *val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr,
                                                                  int batch_count,
                                                                  int64_t offsets_batch_stride,
                                                                  int64_t values_batch_stride);

// CSC.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csc_descr(
    rocsparse_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz, void *col_ptr,
    void *row_ind, void *val, rocsparse_indextype col_ptr_type, rocsparse_indextype row_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_csc_descr(
    rocsparse_const_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz,
    const void *col_ptr, const void *row_ind, const void *val, rocsparse_indextype col_ptr_type,
    rocsparse_indextype row_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_get(rocsparse_spmat_descr descr, int64_t *rows,
                                                    int64_t *cols, int64_t *nnz, void **col_ptr,
                                                    void **row_ind, void **val,
                                                    rocsparse_indextype *col_ptr_type,
                                                    rocsparse_indextype *row_ind_type,
                                                    rocsparse_index_base *idx_base,
                                                    rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_csc_get(rocsparse_const_spmat_descr descr, int64_t *rows, int64_t *cols,
                        int64_t *nnz, const void **col_ptr, const void **row_ind, const void **val,
                        rocsparse_indextype *col_ptr_type, rocsparse_indextype *row_ind_type,
                        rocsparse_index_base *idx_base, rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_set_pointers(rocsparse_spmat_descr descr,
                                                             void *col_ptr, void *row_ind,
                                                             void *val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr,
                                                                  int batch_count,
                                                                  int64_t offsets_batch_stride,
                                                                  int64_t values_batch_stride);

// COO, sorted by row.
ROCSPARSE_EXPORT rocsparse_status
rocsparse_create_coo_descr(rocsparse_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz,
                           void *row_ind, void *col_ind, void *val, rocsparse_indextype idx_type,
                           rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_coo_descr(
    rocsparse_const_spmat_descr *descr, int64_t rows, int64_t cols, int64_t nnz,
    const void *row_ind, const void *col_ind, const void *val, rocsparse_indextype idx_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_get(rocsparse_spmat_descr descr, int64_t *rows,
                                                    int64_t *cols, int64_t *nnz, void **row_ind,
                                                    void **col_ind, void **val,
                                                    rocsparse_indextype *idx_type,
                                                    rocsparse_index_base *idx_base,
                                                    rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_coo_get(
    rocsparse_const_spmat_descr descr, int64_t *rows, int64_t *cols, int64_t *nnz,
    const void **row_ind, const void **col_ind, const void **val, rocsparse_indextype *idx_type,
    rocsparse_index_base *idx_base, rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_set_pointers(rocsparse_spmat_descr descr,
                                                             void *row_ind, void *col_ind,
                                                             void *val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr,
                                                                  int batch_count,
                                                                  int64_t batch_stride);

// ELL: entry k of row i is at k * rows + i, and padding has the column -1.
ROCSPARSE_EXPORT rocsparse_status
rocsparse_create_ell_descr(rocsparse_spmat_descr *descr, int64_t rows, int64_t cols, void *col_ind,
                           void *val, int64_t width, rocsparse_indextype idx_type,
                           rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ell_get(rocsparse_spmat_descr descr, int64_t *rows,
                                                    int64_t *cols, void **col_ind, void **val,
                                                    int64_t *width, rocsparse_indextype *idx_type,
                                                    rocsparse_index_base *idx_base,
                                                    rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_ell_get(
    rocsparse_const_spmat_descr descr, int64_t *rows, int64_t *cols, const void **col_ind,
    const void **val, int64_t *width, rocsparse_indextype *idx_type, rocsparse_index_base *idx_base,
    rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ell_set_pointers(rocsparse_spmat_descr descr,
                                                             void *col_ind, void *val);

// BSR: sizes count blocks. rocsparse_csr_set_strided_batch sets its batch.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_bsr_descr(
    rocsparse_spmat_descr *descr, int64_t mb, int64_t nb, int64_t nnzb, rocsparse_direction dir,
    int64_t block_dim, void *row_ptr, void *col_ind, void *val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_bsr_descr(
    rocsparse_const_spmat_descr *descr, int64_t mb, int64_t nb, int64_t nnzb,
    rocsparse_direction dir, int64_t block_dim, const void *row_ptr, const void *col_ind,
    const void *val, rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_bsr_get(rocsparse_spmat_descr descr, int64_t *mb, int64_t *nb, int64_t *nnzb,
                  rocsparse_direction *dir, int64_t *block_dim, void **row_ptr, void **col_ind,
                  void **val, rocsparse_indextype *row_ptr_type, rocsparse_indextype *col_ind_type,
                  rocsparse_index_base *idx_base, rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_bsr_get(
    rocsparse_const_spmat_descr descr, int64_t *mb, int64_t *nb, int64_t *nnzb,
    rocsparse_direction *dir, int64_t *block_dim, const void **row_ptr, const void **col_ind,
    const void **val, rocsparse_indextype *row_ptr_type, rocsparse_indextype *col_ind_type,
    rocsparse_index_base *idx_base, rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsr_set_pointers(rocsparse_spmat_descr descr,
                                                             void *row_ptr, void *col_ind,
                                                             void *val);

// Sparse matrices of any format.
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_size(rocsparse_const_spmat_descr descr,
                                                           int64_t *rows, int64_t *cols,
                                                           int64_t *nnz);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_nnz(rocsparse_const_spmat_descr descr,
                                                          int64_t *nnz);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr,
                                                             rocsparse_format *format);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_index_base(rocsparse_const_spmat_descr descr,
                                                                 rocsparse_index_base *idx_base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_values(rocsparse_spmat_descr descr,
                                                             void **values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_spmat_get_values(rocsparse_const_spmat_descr descr, const void **values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr,
                                                             void *values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                                                rocsparse_spmat_attribute attribute,
                                                                void *data, size_t data_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                                                rocsparse_spmat_attribute attribute,
                                                                const void *data, size_t data_size);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr, int *batch_count);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr,
                                                                    int batch_count);

// Dense vectors.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr *descr,
                                                               int64_t size, void *values,
                                                               rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_create_const_dnvec_descr(rocsparse_const_dnvec_descr *descr, int64_t size,
                                   const void *values, rocsparse_datatype data_type);
// A vector of one element. `values` is `const_values` or NULL. No routine here takes a vector in
// host memory, so `pointer_mode` is only checked.
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_descr_create_scalar(
    rocsparse_handle handle, rocsparse_dnvec_descr *descr, rocsparse_pointer_mode pointer_mode,
    rocsparse_datatype data_type, const void *const_values, void *values, rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get(rocsparse_dnvec_descr descr, int64_t *size,
                                                      void **values, rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnvec_get(rocsparse_const_dnvec_descr descr,
                                                            int64_t *size, const void **values,
                                                            rocsparse_datatype *data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get_values(rocsparse_dnvec_descr descr,
                                                             void **values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_dnvec_get_values(rocsparse_const_dnvec_descr descr, const void **values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_set_values(rocsparse_dnvec_descr descr,
                                                             void *values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get_strided_batch(
    rocsparse_const_dnvec_descr descr, int *batch_count, int64_t *batch_stride);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_set_strided_batch(rocsparse_dnvec_descr descr,
                                                                    int batch_count,
                                                                    int64_t batch_stride);

// Dense matrices.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_dnmat_descr(rocsparse_dnmat_descr *descr,
                                                               int64_t rows, int64_t cols,
                                                               int64_t ld, void *values,
                                                               rocsparse_datatype data_type,
                                                               rocsparse_order order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_dnmat_descr(
    rocsparse_const_dnmat_descr *descr, int64_t rows, int64_t cols, int64_t ld, const void *values,
    rocsparse_datatype data_type, rocsparse_order order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get(rocsparse_dnmat_descr descr, int64_t *rows,
                                                      int64_t *cols, int64_t *ld, void **values,
                                                      rocsparse_datatype *data_type,
                                                      rocsparse_order *order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnmat_get(rocsparse_const_dnmat_descr descr,
                                                            int64_t *rows, int64_t *cols,
                                                            int64_t *ld, const void **values,
                                                            rocsparse_datatype *data_type,
                                                            rocsparse_order *order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_dnmat_descr(rocsparse_const_dnmat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get_values(rocsparse_dnmat_descr descr,
                                                             void **values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_dnmat_get_values(rocsparse_const_dnmat_descr descr, const void **values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_set_values(rocsparse_dnmat_descr descr,
                                                             void *values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get_strided_batch(
    rocsparse_const_dnmat_descr descr, int *batch_count, int64_t *batch_stride);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_set_strided_batch(rocsparse_dnmat_descr descr,
                                                                    int batch_count,
                                                                    int64_t batch_stride);
