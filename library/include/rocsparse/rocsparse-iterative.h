// The iterative forms of the solve and of ILU0. Only the sizes do not block. Counts, tolerances and
// histories are in host memory in either pointer mode.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// csritsv: op(A) y = alpha x, where y is also the first guess, and is not x. With a NULL `tol`, it
// makes *nmaxiter x (nfreeiter + 1) Jacobi sweeps. Otherwise it solves exactly, and sets *nmaxiter
// to 1 if the residual's maximum norm is then within *tol. `history` is NULL, or has room for the
// norms of *nmaxiter steps. After a zero or missing diagonal entry, the solve succeeds and writes
// nothing.
ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritsv_buffer_size(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, size_t *buffer_size);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_float_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritsv_analysis(
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    rocsparse_mat_descr descr, const rocsparse_double_complex *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, rocsparse_analysis_policy analysis,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritsv_solve(
    rocsparse_handle handle, rocsparse_int *nmaxiter, const float *tol, float *history,
    rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz, const float *alpha,
    rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, const float *x, float *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritsv_solve(
    rocsparse_handle handle, rocsparse_int *nmaxiter, const double *tol, double *history,
    rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz, const double *alpha,
    rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, const double *x, double *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritsv_solve(
    rocsparse_handle handle, rocsparse_int *nmaxiter, const float *tol, float *history,
    rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_float_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_float_complex *x, rocsparse_float_complex *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritsv_solve(
    rocsparse_handle handle, rocsparse_int *nmaxiter, const double *tol, double *history,
    rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_double_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_double_complex *x, rocsparse_double_complex *y,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritsv_solve_ex(
    rocsparse_handle handle, rocsparse_int *nmaxiter, rocsparse_int nfreeiter, const float *tol,
    float *history, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const float *alpha, rocsparse_mat_descr descr, const float *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, const float *x, float *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritsv_solve_ex(
    rocsparse_handle handle, rocsparse_int *nmaxiter, rocsparse_int nfreeiter, const double *tol,
    double *history, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const double *alpha, rocsparse_mat_descr descr, const double *val, const rocsparse_int *row_ptr,
    const rocsparse_int *col_ind, rocsparse_mat_info info, const double *x, double *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritsv_solve_ex(
    rocsparse_handle handle, rocsparse_int *nmaxiter, rocsparse_int nfreeiter, const float *tol,
    float *history, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_float_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_float_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_float_complex *x, rocsparse_float_complex *y,
    rocsparse_solve_policy policy, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritsv_solve_ex(
    rocsparse_handle handle, rocsparse_int *nmaxiter, rocsparse_int nfreeiter, const double *tol,
    double *history, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_double_complex *alpha, rocsparse_mat_descr descr,
    const rocsparse_double_complex *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_mat_info info, const rocsparse_double_complex *x, rocsparse_double_complex *y,
    rocsparse_solve_policy policy, void *temp_buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_csritsv_zero_pivot(rocsparse_handle handle,
                                                               rocsparse_mat_descr descr,
                                                               rocsparse_mat_info info,
                                                               rocsparse_int *position);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csritsv_clear(rocsparse_handle handle,
                                                          rocsparse_mat_descr descr,
                                                          rocsparse_mat_info info);

// spitsv: csritsv on a generic CSR matrix. `tol` and `history` have the compute type's real type.
ROCSPARSE_EXPORT rocsparse_status rocsparse_spitsv(
    rocsparse_handle handle, rocsparse_int *nmaxiter, const void *tol, void *history,
    rocsparse_operation trans, const void *alpha, rocsparse_spmat_descr A, rocsparse_dnvec_descr x,
    rocsparse_dnvec_descr y, rocsparse_datatype compute_type, rocsparse_spitsv_alg alg,
    rocsparse_spitsv_stage stage, size_t *buffer_size, void *temp_buffer);

// csritilu0: writes csrilu0's factors of `val` to `ilu0`, and counts that as one step. `option` has
// bits of rocsparse_itilu0_option. The buffer keeps the history: `data`, in host or device memory,
// receives *niter corrections and then *niter residuals.
ROCSPARSE_EXPORT rocsparse_status rocsparse_csritilu0_buffer_size(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int nmaxiter,
    rocsparse_int m, rocsparse_int nnz, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_datatype datatype, size_t *buffer_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csritilu0_preprocess(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int nmaxiter,
    rocsparse_int m, rocsparse_int nnz, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_datatype datatype, size_t buffer_size, void *buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, const float *val, float *ilu0,
    rocsparse_index_base base, size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, double tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, const double *val, double *ilu0,
    rocsparse_index_base base, size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, const rocsparse_float_complex *val,
    rocsparse_float_complex *ilu0, rocsparse_index_base base, size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritilu0_compute(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, double tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, const rocsparse_double_complex *val,
    rocsparse_double_complex *ilu0, rocsparse_index_base base, size_t buffer_size, void *buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, rocsparse_int nfreeiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, const float *val, float *ilu0,
    rocsparse_index_base base, size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, rocsparse_int nfreeiter, double tol, rocsparse_int m,
    rocsparse_int nnz, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    const double *val, double *ilu0, rocsparse_index_base base, size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, rocsparse_int nfreeiter, float tol, rocsparse_int m, rocsparse_int nnz,
    const rocsparse_int *row_ptr, const rocsparse_int *col_ind, const rocsparse_float_complex *val,
    rocsparse_float_complex *ilu0, rocsparse_index_base base, size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritilu0_compute_ex(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option,
    rocsparse_int *nmaxiter, rocsparse_int nfreeiter, double tol, rocsparse_int m,
    rocsparse_int nnz, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    const rocsparse_double_complex *val, rocsparse_double_complex *ilu0, rocsparse_index_base base,
    size_t buffer_size, void *buffer);

ROCSPARSE_EXPORT rocsparse_status rocsparse_scsritilu0_history(rocsparse_handle handle,
                                                               rocsparse_itilu0_alg alg,
                                                               rocsparse_int *niter, float *data,
                                                               size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dcsritilu0_history(rocsparse_handle handle,
                                                               rocsparse_itilu0_alg alg,
                                                               rocsparse_int *niter, double *data,
                                                               size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_ccsritilu0_history(rocsparse_handle handle,
                                                               rocsparse_itilu0_alg alg,
                                                               rocsparse_int *niter, float *data,
                                                               size_t buffer_size, void *buffer);
ROCSPARSE_EXPORT rocsparse_status rocsparse_zcsritilu0_history(rocsparse_handle handle,
                                                               rocsparse_itilu0_alg alg,
                                                               rocsparse_int *niter, double *data,
                                                               size_t buffer_size, void *buffer);
