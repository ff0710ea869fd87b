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

// p[i] = i
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_identity_permutation(rocsparse_handle handle,
                                                                        rocsparse_int n,
                                                                        rocsparse_int *p);

// gthr: x_val[i] = y[x_ind[i] - base]. An index below the base gives zero.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sgthr(rocsparse_handle handle, rocsparse_int nnz,
                                                  const float *y, float *x_val,
                                                  const rocsparse_int *x_ind,
                                                  rocsparse_index_base base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dgthr(rocsparse_handle handle, rocsparse_int nnz,
                                                  const double *y, double *x_val,
                                                  const rocsparse_int *x_ind,
                                                  rocsparse_index_base base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cgthr(rocsparse_handle handle, rocsparse_int nnz,
                                                  const rocsparse_float_complex *y,
                                                  rocsparse_float_complex *x_val,
                                                  const rocsparse_int *x_ind,
                                                  rocsparse_index_base base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zgthr(rocsparse_handle handle, rocsparse_int nnz,
                                                  const rocsparse_double_complex *y,
                                                  rocsparse_double_complex *x_val,
                                                  const rocsparse_int *x_ind,
                                                  rocsparse_index_base base);

// csrsort: a stable sort of the columns of each row. `perm` may be NULL; otherwise its elements
// move with the columns, so the identity turns into the indices for a gthr of the values.
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrsort_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrsort(rocsparse_handle handle, rocsparse_int m,
                                                    rocsparse_int n, rocsparse_int nnz,
                                                    rocsparse_mat_descr descr,
                                                    const rocsparse_int *row_ptr,
                                                    rocsparse_int *col_ind, rocsparse_int *perm,
                                                    void *temp_buffer);

// Between sorted row indices and row pointers.
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo2csr(rocsparse_handle handle,
                                                    const rocsparse_int *row_ind, rocsparse_int nnz,
                                                    rocsparse_int m, rocsparse_int *row_ptr,
                                                    rocsparse_index_base base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr2coo(rocsparse_handle handle,
                                                    const rocsparse_int *row_ptr, rocsparse_int nnz,
                                                    rocsparse_int m, rocsparse_int *row_ind,
                                                    rocsparse_index_base base);

// csr2csc: the rows of each column come out sorted. A symbolic action touches neither value array.
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr2csc_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_action action,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsr2csc(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const float *csr_val, const rocsparse_int *csr_row_ptr, const rocsparse_int *csr_col_ind,
    float *csc_val, rocsparse_int *csc_row_ind, rocsparse_int *csc_col_ptr, rocsparse_action action,
    rocsparse_index_base base, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsr2csc(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
    const double *csr_val, const rocsparse_int *csr_row_ptr, const rocsparse_int *csr_col_ind,
    double *csc_val, rocsparse_int *csc_row_ind, rocsparse_int *csc_col_ptr,
    rocsparse_action action, rocsparse_index_base base, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_ccsr2csc(rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                   const rocsparse_float_complex *csr_val, const rocsparse_int *csr_row_ptr,
                   const rocsparse_int *csr_col_ind, rocsparse_float_complex *csc_val,
                   rocsparse_int *csc_row_ind, rocsparse_int *csc_col_ptr, rocsparse_action action,
                   rocsparse_index_base base, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_zcsr2csc(rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                   const rocsparse_double_complex *csr_val, const rocsparse_int *csr_row_ptr,
                   const rocsparse_int *csr_col_ind, rocsparse_double_complex *csc_val,
                   rocsparse_int *csc_row_ind, rocsparse_int *csc_col_ptr, rocsparse_action action,
                   rocsparse_index_base base, void *temp_buffer);

// csr2bsr_nnz fills bsr_row_ptr, and counts the blocks into host or device memory, by the pointer
// mode. csr2bsr takes those pointers and fills the rest, with sorted block columns and with zeros
// where there is no entry. Both block, and allocate temporary memory.
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr2bsr_nnz(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
    rocsparse_mat_descr csr_descr, const rocsparse_int *csr_row_ptr,
    const rocsparse_int *csr_col_ind, rocsparse_int block_dim, rocsparse_mat_descr bsr_descr,
    rocsparse_int *bsr_row_ptr, rocsparse_int *bsr_nnz);
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsr2bsr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
    rocsparse_mat_descr csr_descr, const float *csr_val, const rocsparse_int *csr_row_ptr,
    const rocsparse_int *csr_col_ind, rocsparse_int block_dim, rocsparse_mat_descr bsr_descr,
    float *bsr_val, rocsparse_int *bsr_row_ptr, rocsparse_int *bsr_col_ind);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsr2bsr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
    rocsparse_mat_descr csr_descr, const double *csr_val, const rocsparse_int *csr_row_ptr,
    const rocsparse_int *csr_col_ind, rocsparse_int block_dim, rocsparse_mat_descr bsr_descr,
    double *bsr_val, rocsparse_int *bsr_row_ptr, rocsparse_int *bsr_col_ind);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsr2bsr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
    rocsparse_mat_descr csr_descr, const rocsparse_float_complex *csr_val,
    const rocsparse_int *csr_row_ptr, const rocsparse_int *csr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_descr bsr_descr, rocsparse_float_complex *bsr_val, rocsparse_int *bsr_row_ptr,
    rocsparse_int *bsr_col_ind);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsr2bsr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,
    rocsparse_mat_descr csr_descr, const rocsparse_double_complex *csr_val,
    const rocsparse_int *csr_row_ptr, const rocsparse_int *csr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_descr bsr_descr, rocsparse_double_complex *bsr_val, rocsparse_int *bsr_row_ptr,
    rocsparse_int *bsr_col_ind);

// bsr2csr: every element of every block becomes an entry, zeros too.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsr2csr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_mat_descr bsr_descr, const float *bsr_val, const rocsparse_int *bsr_row_ptr,
    const rocsparse_int *bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_descr csr_descr,
    float *csr_val, rocsparse_int *csr_row_ptr, rocsparse_int *csr_col_ind);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsr2csr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_mat_descr bsr_descr, const double *bsr_val, const rocsparse_int *bsr_row_ptr,
    const rocsparse_int *bsr_col_ind, rocsparse_int block_dim, rocsparse_mat_descr csr_descr,
    double *csr_val, rocsparse_int *csr_row_ptr, rocsparse_int *csr_col_ind);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsr2csr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_mat_descr bsr_descr, const rocsparse_float_complex *bsr_val,
    const rocsparse_int *bsr_row_ptr, const rocsparse_int *bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_descr csr_descr, rocsparse_float_complex *csr_val, rocsparse_int *csr_row_ptr,
    rocsparse_int *csr_col_ind);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsr2csr(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,
    rocsparse_mat_descr bsr_descr, const rocsparse_double_complex *bsr_val,
    const rocsparse_int *bsr_row_ptr, const rocsparse_int *bsr_col_ind, rocsparse_int block_dim,
    rocsparse_mat_descr csr_descr, rocsparse_double_complex *csr_val, rocsparse_int *csr_row_ptr,
    rocsparse_int *csr_col_ind);

// csr2dense: A is column-major, and the rows from m to ld keep their contents.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsr2dense(rocsparse_handle handle, rocsparse_int m,
                                                       rocsparse_int n, rocsparse_mat_descr descr,
                                                       const float *val,
                                                       const rocsparse_int *row_ptr,
                                                       const rocsparse_int *col_ind, float *A,
                                                       rocsparse_int ld);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsr2dense(rocsparse_handle handle, rocsparse_int m,
                                                       rocsparse_int n, rocsparse_mat_descr descr,
                                                       const double *val,
                                                       const rocsparse_int *row_ptr,
                                                       const rocsparse_int *col_ind, double *A,
                                                       rocsparse_int ld);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsr2dense(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_float_complex *A, rocsparse_int ld);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsr2dense(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_double_complex *A, rocsparse_int ld);
