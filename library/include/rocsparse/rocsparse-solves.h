// The classic triangular solves. Entries outside the descriptor's triangle are ignored.
//
// A *_zero_pivot query blocks, and gives the first (block) row whose diagonal is missing or zero,
// plus the index base, with the status zero_pivot; or -1 and success. *_clear blocks, and drops all
// of that family's analyses.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// csrsv: op(A) y = alpha x; y may be x. Only the analysis blocks. The buffer size also holds for
// csrilu0 and csric0.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrsv_solve(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const float *alpha, rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, const float *x, float *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrsv_solve(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const double *alpha, rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, const double *x, double *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrsv_solve(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_float_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_float_complex *x, rocsparse_float_complex *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrsv_solve(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_double_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_double_complex *x, rocsparse_double_complex *y,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_csrsv_zero_pivot(rocsparse_handle handle,
                                                             rocsparse_mat_descr descr,
                                                             rocsparse_mat_info info,
                                                             rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrsv_clear(rocsparse_handle handle,
                                                        rocsparse_mat_descr descr,
                                                        rocsparse_mat_info info);

// bsrsv: csrsv on the scalar triangle of a block matrix. The buffer size also holds for bsrilu0 and
// bsric0.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const rocsparse_float_complex *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrsv_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const rocsparse_double_complex *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrsv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrsv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrsv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const rocsparse_float_complex *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrsv_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, rocsparse_mat_descr descr, const rocsparse_double_complex *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrsv_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, const float *alpha, rocsparse_mat_descr descr, const float *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, const float *x, float *y, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrsv_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, const double *alpha, rocsparse_mat_descr descr, const double *val,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_int block_dim,
    rocsparse_mat_info info, const double *x, double *y, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrsv_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, const rocsparse_float_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info, const rocsparse_float_complex *x,
    rocsparse_float_complex *y, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrsv_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,
    rocsparse_int nnzb, const rocsparse_double_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info, const rocsparse_double_complex *x,
    rocsparse_double_complex *y, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrsv_zero_pivot(rocsparse_handle handle,
                                                             rocsparse_mat_info info,
                                                             rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrsv_clear(rocsparse_handle handle,
                                                        rocsparse_mat_info info);

// csrsm: op(A) Y = alpha op(B). Y overwrites the column-major B, transposed if B was. Only the
// analysis blocks.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const float *alpha,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const float *B, rocsparse_int ldb, rocsparse_mat_info info,
    rocsparse_solve_policy policy, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const double *alpha,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const double *B, rocsparse_int ldb, rocsparse_mat_info info,
    rocsparse_solve_policy policy, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const rocsparse_float_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const rocsparse_float_complex *B, rocsparse_int ldb,
    rocsparse_mat_info info, rocsparse_solve_policy policy, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const rocsparse_double_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const rocsparse_double_complex *B, rocsparse_int ldb,
    rocsparse_mat_info info, rocsparse_solve_policy policy, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrsm_analysis(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const float *alpha,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const float *B, rocsparse_int ldb, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrsm_analysis(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const double *alpha,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const double *B, rocsparse_int ldb, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrsm_analysis(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const rocsparse_float_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const rocsparse_float_complex *B, rocsparse_int ldb,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrsm_analysis(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const rocsparse_double_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, const rocsparse_double_complex *B, rocsparse_int ldb,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrsm_solve(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const float *alpha,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, float *B, rocsparse_int ldb, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrsm_solve(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const double *alpha,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, double *B, rocsparse_int ldb, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrsm_solve(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const rocsparse_float_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_float_complex *B, rocsparse_int ldb,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrsm_solve(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
    rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const rocsparse_double_complex *alpha,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_double_complex *B, rocsparse_int ldb,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_csrsm_zero_pivot(rocsparse_handle handle,
                                                             rocsparse_mat_info info,
                                                             rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrsm_clear(rocsparse_handle handle,
                                                        rocsparse_mat_info info);

// bsrsm: op(A) Y = alpha op(B), with column-major B and X; X may be B. X receives Y, transposed if
// B is, and never conjugated. Only the analysis blocks.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrsm_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrsm_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrsm_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrsm_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrsm_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrsm_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    const float *alpha, rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info, const float *B,
    rocsparse_int ldb, float *X, rocsparse_int ldx, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrsm_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    const double *alpha, rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info, const double *B,
    rocsparse_int ldb, double *X, rocsparse_int ldx, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrsm_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    const rocsparse_float_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info, const rocsparse_float_complex *B,
    rocsparse_int ldb, rocsparse_float_complex *X, rocsparse_int ldx, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrsm_solve(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,
    rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb,
    const rocsparse_double_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_int block_dim, rocsparse_mat_info info, const rocsparse_double_complex *B,
    rocsparse_int ldb, rocsparse_double_complex *X, rocsparse_int ldx,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrsm_zero_pivot(rocsparse_handle handle,
                                                             rocsparse_mat_info info,
                                                             rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrsm_clear(rocsparse_handle handle,
                                                        rocsparse_mat_info info);
