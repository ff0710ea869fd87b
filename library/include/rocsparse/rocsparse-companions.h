// Products and conversions: what a solver needs around its preconditioner. All of them are
// asynchronous on the handle's stream and can be captured in a graph, unless they say otherwise.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// csrmv: y = alpha op(A) x + beta y; x and y must not overlap. A zero alpha or beta drops its term,
// NaNs included. Columns may be unsorted; one out of range is skipped. The fill mode and the
// diagonal type are ignored: in a symmetric or Hermitian matrix, every stored entry off the
// diagonal also stands for its mirror image.
//
// The product needs no analysis. `info` may be NULL, and *_analysis and *_clear only check their
// arguments.
ROCSPARSE_EXPORT rocsparse_status
rocsparse_scsrmv(rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m,
                 rocsparse_int n, rocsparse_int nnz, const float *alpha, rocsparse_mat_descr descr,
                 const float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
                 rocsparse_mat_info info, const float *x, const float *beta, float *y);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_dcsrmv(rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m,
                 rocsparse_int n, rocsparse_int nnz, const double *alpha, rocsparse_mat_descr descr,
                 const double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
                 rocsparse_mat_info info, const double *x, const double *beta, double *y);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrmv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, const rocsparse_float_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_float_complex *x, const rocsparse_float_complex *beta,
    rocsparse_float_complex *y);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrmv(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, const rocsparse_double_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_double_complex *x,
    const rocsparse_double_complex *beta, rocsparse_double_complex *y);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrmv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrmv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrmv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, rocsparse_mat_descr descr, const rocsparse_float_complex *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrmv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n,
    rocsparse_int nnz, rocsparse_mat_descr descr, const rocsparse_double_complex *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_mat_info info);

ROCSPARSE_EXPORT rocsparse_status rocsparse_csrmv_clear(rocsparse_handle handle,
                                                        rocsparse_mat_info info);

// bsrmv: csrmv for a block matrix, which cannot be symmetric or Hermitian unless block_dim is 1.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrmv(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, const float *alpha, rocsparse_mat_descr descr,
    const float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info, const float *x, const float *beta, float *y);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrmv(rocsparse_handle handle, rocsparse_direction dir,
                                                   rocsparse_operation trans, rocsparse_int mb,
                                                   rocsparse_int nb, rocsparse_int nnzb,
                                                   const double *alpha, rocsparse_mat_descr descr,
                                                   const double *val, const rocsparse_int *row_ptr,
                                                   const rocsparse_int *col_ind,
                                                   rocsparse_int block_dim, rocsparse_mat_info info,
                                                   const double *x, const double *beta, double *y);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrmv(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, const rocsparse_float_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    const rocsparse_float_complex *x, const rocsparse_float_complex *beta,
    rocsparse_float_complex *y);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrmv(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, const rocsparse_double_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    const rocsparse_double_complex *x, const rocsparse_double_complex *beta,
    rocsparse_double_complex *y);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrmv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr, const float *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrmv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr, const double *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrmv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrmv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nb, rocsparse_int nnzb, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info);

ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrmv_clear(rocsparse_handle handle,
                                                        rocsparse_mat_info info);

// spmv: the same product in any format. Only the compute stage does any work, and none uses the
// buffer. COO must be sorted by row, unless its storage mode is unsorted or `alg` is coo_atomic.
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmv(rocsparse_handle handle, rocsparse_operation trans,
                                                 const void *alpha, rocsparse_const_spmat_descr A,
                                                 rocsparse_const_dnvec_descr x, const void *beta,
                                                 rocsparse_dnvec_descr y,
                                                 rocsparse_datatype compute_type,
                                                 rocsparse_spmv_alg alg, rocsparse_spmv_stage stage,
                                                 size_t *buffer_size, void *temp_buffer);
