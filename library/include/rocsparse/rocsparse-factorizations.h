// The classic incomplete factorizations: in place, on sorted rows, without fill or pivoting. The
// descriptor's fill mode and diagonal type are ignored.
//
// Analyses, pivot queries and *_clear block. *_zero_pivot is as for the solves. *_singular_pivot
// also counts pivots within the tolerance (in IC0, negative ones too), and succeeds either way.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// csrilu0: A ~ L U, with the unit L below the diagonal and U on and above it.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrilu0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrilu0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrilu0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrilu0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrilu0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrilu0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsrilu0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrilu0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_csrilu0_zero_pivot(rocsparse_handle handle,
                                                               rocsparse_mat_info info,
                                                               rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrilu0_clear(rocsparse_handle handle,
                                                          rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrilu0_singular_pivot(rocsparse_handle handle,
                                                                   rocsparse_mat_info info,
                                                                   rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrilu0_set_tolerance(rocsparse_handle handle,
                                                                  rocsparse_mat_info info,
                                                                  double tolerance);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csrilu0_get_tolerance(rocsparse_handle handle,
                                                                  rocsparse_mat_info info,
                                                                  double *tolerance);

// csric0: A ~ L L^H. Reads and writes the lower triangle only.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsric0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsric0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsric0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsric0_buffer_size(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsric0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsric0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsric0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsric0_analysis(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,
    void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsric0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    float *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsric0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    double *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsric0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsric0(
    rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,
    rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_csric0_zero_pivot(rocsparse_handle handle,
                                                              rocsparse_mat_info info,
                                                              rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csric0_clear(rocsparse_handle handle,
                                                         rocsparse_mat_info info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csric0_singular_pivot(rocsparse_handle handle,
                                                                  rocsparse_mat_info info,
                                                                  rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csric0_set_tolerance(rocsparse_handle handle,
                                                                 rocsparse_mat_info info,
                                                                 double tolerance);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csric0_get_tolerance(rocsparse_handle handle,
                                                                 rocsparse_mat_info info,
                                                                 double *tolerance);

// bsrilu0: csrilu0 of the expanded block matrix.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrilu0_zero_pivot(rocsparse_handle handle,
                                                               rocsparse_mat_info info,
                                                               rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsrilu0_clear(rocsparse_handle handle,
                                                          rocsparse_mat_info info);

// bsric0: csric0 of the expanded block matrix.
ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsric0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsric0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsric0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsric0_buffer_size(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsric0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsric0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsric0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsric0_analysis(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_analysis_policy analysis, rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsric0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsric0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_cbsric0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsric0(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,
    rocsparse_mat_descr descr, rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_int block_dim, rocsparse_mat_info info,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_bsric0_zero_pivot(rocsparse_handle handle,
                                                              rocsparse_mat_info info,
                                                              rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_bsric0_clear(rocsparse_handle handle,
                                                         rocsparse_mat_info info);

// Boost: a pivot whose modulus is at most *boost_tol gets the modulus of *boost_val. Both pointers
// are kept, in the present pointer mode, and read by each factorization. CSR and BSR share the
// setting. Does not block.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsrilu0_numeric_boost(rocsparse_handle handle,
                                                                   rocsparse_mat_info info,
                                                                   int enable_boost,
                                                                   const float *boost_tol,
                                                                   const float *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsrilu0_numeric_boost(rocsparse_handle handle,
                                                                   rocsparse_mat_info info,
                                                                   int enable_boost,
                                                                   const double *boost_tol,
                                                                   const double *boost_val);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_ccsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                 const float *boost_tol, const rocsparse_float_complex *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double *boost_tol,
    const rocsparse_double_complex *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dscsrilu0_numeric_boost(rocsparse_handle handle,
                                                                    rocsparse_mat_info info,
                                                                    int enable_boost,
                                                                    const double *boost_tol,
                                                                    const float *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dccsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double *boost_tol,
    const rocsparse_float_complex *boost_val);

ROCSPARSE_EXPORT rocsparse_status rocsparse_sbsrilu0_numeric_boost(rocsparse_handle handle,
                                                                   rocsparse_mat_info info,
                                                                   int enable_boost,
                                                                   const float *boost_tol,
                                                                   const float *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dbsrilu0_numeric_boost(rocsparse_handle handle,
                                                                   rocsparse_mat_info info,
                                                                   int enable_boost,
                                                                   const double *boost_tol,
                                                                   const double *boost_val);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_cbsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                 const float *boost_tol, const rocsparse_float_complex *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double *boost_tol,
    const rocsparse_double_complex *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dsbsrilu0_numeric_boost(rocsparse_handle handle,
                                                                    rocsparse_mat_info info,
                                                                    int enable_boost,
                                                                    const double *boost_tol,
                                                                    const float *boost_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcbsrilu0_numeric_boost(
    rocsparse_handle handle, rocsparse_mat_info info, int enable_boost, const double *boost_tol,
    const rocsparse_float_complex *boost_val);
