// Solves and factorizations on the generic descriptors. Where a call fails and `error` is not NULL,
// it may receive an object that holds the cause.
#pragma once

#include <rocsparse/rocsparse-export.h>
#include <rocsparse/rocsparse-types.h>

// spsv: op(A) y = alpha x. spsm: op(A) C = alpha op(B). The preprocess stage blocks, and leaves its
// analysis in A; the other two do not block.
ROCSPARSE_EXPORT rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans,
                                                 const void *alpha, rocsparse_const_spmat_descr A,
                                                 rocsparse_const_dnvec_descr x,
                                                 rocsparse_dnvec_descr y,
                                                 rocsparse_datatype compute_type,
                                                 rocsparse_spsv_alg alg, rocsparse_spsv_stage stage,
                                                 size_t *buffer_size, void *temp_buffer);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,
               const void *alpha, rocsparse_const_spmat_descr A, rocsparse_const_dnmat_descr B,
               rocsparse_dnmat_descr C, rocsparse_datatype compute_type, rocsparse_spsm_alg alg,
               rocsparse_spsm_stage stage, size_t *buffer_size, void *temp_buffer);

// sptrsv: op(A) y = alpha x, for a batch. Set the inputs, run the analysis stage once (it blocks),
// then the compute stage at will. Outputs block; singularity and its position give one element for
// each instance.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_sptrsv_descr(rocsparse_sptrsv_descr *descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_sptrsv_descr(rocsparse_sptrsv_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_descr_create(rocsparse_handle handle,
                                                                rocsparse_sptrsv_descr *descr,
                                                                rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_descr_destroy(rocsparse_handle handle,
                                                                 rocsparse_sptrsv_descr descr,
                                                                 rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_set_input(rocsparse_handle handle,
                                                             rocsparse_sptrsv_descr descr,
                                                             rocsparse_sptrsv_input input,
                                                             const void *data, size_t data_size,
                                                             rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_get_output(rocsparse_handle handle,
                                                              rocsparse_sptrsv_descr descr,
                                                              rocsparse_sptrsv_output output,
                                                              void *data, size_t data_size,
                                                              rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv_buffer_size(
    rocsparse_handle handle, rocsparse_sptrsv_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnvec_descr x, rocsparse_const_dnvec_descr y, rocsparse_sptrsv_stage stage,
    size_t *buffer_size, rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsv(
    rocsparse_handle handle, rocsparse_sptrsv_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y, rocsparse_sptrsv_stage stage,
    size_t buffer_size, void *temp_buffer, rocsparse_error *error);

// sptrsm: op(A) Y = alpha op(X), staged as sptrsv is.
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_sptrsm_descr(rocsparse_sptrsm_descr *descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_sptrsm_descr(rocsparse_sptrsm_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_descr_create(rocsparse_handle handle,
                                                                rocsparse_sptrsm_descr *descr,
                                                                rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_descr_destroy(rocsparse_handle handle,
                                                                 rocsparse_sptrsm_descr descr,
                                                                 rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_set_input(rocsparse_handle handle,
                                                             rocsparse_sptrsm_descr descr,
                                                             rocsparse_sptrsm_input input,
                                                             const void *data, size_t data_size,
                                                             rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_get_output(rocsparse_handle handle,
                                                              rocsparse_sptrsm_descr descr,
                                                              rocsparse_sptrsm_output output,
                                                              void *data, size_t data_size,
                                                              rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm_buffer_size(
    rocsparse_handle handle, rocsparse_sptrsm_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnmat_descr X, rocsparse_const_dnmat_descr Y, rocsparse_sptrsm_stage stage,
    size_t *buffer_size, rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_sptrsm(
    rocsparse_handle handle, rocsparse_sptrsm_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_dnmat_descr X, rocsparse_dnmat_descr Y, rocsparse_sptrsm_stage stage,
    size_t buffer_size, void *temp_buffer, rocsparse_error *error);

// spilu0: A ~ L U in place, for a batch, staged as sptrsv is. P must be A.
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_descr_create(rocsparse_handle handle,
                                                                rocsparse_spilu0_descr *descr,
                                                                rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_descr_destroy(rocsparse_handle handle,
                                                                 rocsparse_spilu0_descr descr,
                                                                 rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_set_input(rocsparse_handle handle,
                                                             rocsparse_spilu0_descr descr,
                                                             rocsparse_spilu0_input input,
                                                             const void *data, size_t data_size,
                                                             rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_get_output(rocsparse_handle handle,
                                                              rocsparse_spilu0_descr descr,
                                                              rocsparse_spilu0_output output,
                                                              void *data, size_t data_size,
                                                              rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0_buffer_size(
    rocsparse_handle handle, rocsparse_spilu0_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spilu0_stage stage, size_t *buffer_size,
    rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spilu0(rocsparse_handle handle,
                                                   rocsparse_spilu0_descr descr,
                                                   rocsparse_const_spmat_descr A,
                                                   rocsparse_spmat_descr P,
                                                   rocsparse_spilu0_stage stage, size_t buffer_size,
                                                   void *temp_buffer, rocsparse_error *error);

// spic0: A ~ L L^H in the lower triangle, staged as spilu0 is.
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_descr_create(rocsparse_handle handle,
                                                               rocsparse_spic0_descr *descr,
                                                               rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_descr_destroy(rocsparse_handle handle,
                                                                rocsparse_spic0_descr descr,
                                                                rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_set_input(rocsparse_handle handle,
                                                            rocsparse_spic0_descr descr,
                                                            rocsparse_spic0_input input,
                                                            const void *data, size_t data_size,
                                                            rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_get_output(rocsparse_handle handle,
                                                             rocsparse_spic0_descr descr,
                                                             rocsparse_spic0_output output,
                                                             void *data, size_t data_size,
                                                             rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0_buffer_size(
    rocsparse_handle handle, rocsparse_spic0_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spic0_stage stage, size_t *buffer_size,
    rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spic0(rocsparse_handle handle,
                                                  rocsparse_spic0_descr descr,
                                                  rocsparse_const_spmat_descr A,
                                                  rocsparse_spmat_descr P,
                                                  rocsparse_spic0_stage stage, size_t buffer_size,
                                                  void *temp_buffer, rocsparse_error *error);

// spildlt0: A ~ L D L^H, with the unit L below the diagonal and the real D on it, staged as spilu0
// is.
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_descr_create(rocsparse_handle handle,
                                                                  rocsparse_spildlt0_descr *descr,
                                                                  rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_descr_destroy(rocsparse_handle handle,
                                                                   rocsparse_spildlt0_descr descr,
                                                                   rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_set_input(rocsparse_handle handle,
                                                               rocsparse_spildlt0_descr descr,
                                                               rocsparse_spildlt0_input input,
                                                               const void *data, size_t data_size,
                                                               rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_get_output(rocsparse_handle handle,
                                                                rocsparse_spildlt0_descr descr,
                                                                rocsparse_spildlt0_output output,
                                                                void *data, size_t data_size,
                                                                rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0_buffer_size(
    rocsparse_handle handle, rocsparse_spildlt0_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_const_spmat_descr P, rocsparse_spildlt0_stage stage, size_t *buffer_size,
    rocsparse_error *error);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spildlt0(
    rocsparse_handle handle, rocsparse_spildlt0_descr descr, rocsparse_const_spmat_descr A,
    rocsparse_spmat_descr P, rocsparse_spildlt0_stage stage, size_t buffer_size, void *temp_buffer,
    rocsparse_error *error);
