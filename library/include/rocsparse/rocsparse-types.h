// The types of the rocSPARSE C interface. Names, struct tags and values are part of its ABI.
#pragma once

#include <rocsparse/rocsparse-complex-types.h>
#include <rocsparse/rocsparse-config.h>

#include <stddef.h>
#include <stdint.h>

// The runtime's own declaration, repeated so that this header needs none of the runtime's.
#ifdef BATON_BACKEND_CUDA
typedef struct CUstream_st *hipStream_t;
#else
typedef struct ihipStream_t *hipStream_t;
#endif

typedef int32_t rocsparse_int;

typedef struct _rocsparse_handle *rocsparse_handle;
typedef struct _rocsparse_error *rocsparse_error;
typedef struct _rocsparse_mat_descr *rocsparse_mat_descr;
typedef struct _rocsparse_mat_info *rocsparse_mat_info;
typedef struct _rocsparse_spmat_descr *rocsparse_spmat_descr;
typedef struct _rocsparse_dnvec_descr *rocsparse_dnvec_descr;
typedef struct _rocsparse_dnmat_descr *rocsparse_dnmat_descr;
typedef struct _rocsparse_sptrsv_descr *rocsparse_sptrsv_descr;
typedef struct _rocsparse_sptrsm_descr *rocsparse_sptrsm_descr;
typedef struct _rocsparse_spilu0_descr *rocsparse_spilu0_descr;
typedef struct _rocsparse_spic0_descr *rocsparse_spic0_descr;
typedef struct _rocsparse_spildlt0_descr *rocsparse_spildlt0_descr;
typedef const struct _rocsparse_spmat_descr *rocsparse_const_spmat_descr;
typedef const struct _rocsparse_dnvec_descr *rocsparse_const_dnvec_descr;
typedef const struct _rocsparse_dnmat_descr *rocsparse_const_dnmat_descr;

// No routine here takes these; programs written for rocSPARSE name them.
typedef struct _rocsparse_hyb_mat *rocsparse_hyb_mat;
typedef struct _rocsparse_color_info *rocsparse_color_info;
typedef struct _rocsparse_spvec_descr *rocsparse_spvec_descr;
typedef struct _rocsparse_spmv_descr *rocsparse_spmv_descr;

typedef enum rocsparse_status_ {
    rocsparse_status_success = 0,
    rocsparse_status_invalid_handle = 1,
    rocsparse_status_not_implemented = 2,
    rocsparse_status_invalid_pointer = 3,
    rocsparse_status_invalid_size = 4,
    rocsparse_status_memory_error = 5,
    rocsparse_status_internal_error = 6,
    rocsparse_status_invalid_value = 7,
    rocsparse_status_arch_mismatch = 8,
    rocsparse_status_zero_pivot = 9,
    rocsparse_status_not_initialized = 10,
    rocsparse_status_type_mismatch = 11,
    rocsparse_status_requires_sorted_storage = 12,
    rocsparse_status_thrown_exception = 13,
    rocsparse_status_continue = 14
} rocsparse_status;

// What check_matrix_csr finds.
typedef enum rocsparse_data_status_ {
    rocsparse_data_status_success = 0,
    rocsparse_data_status_inf = 1,
    rocsparse_data_status_nan = 2,
    rocsparse_data_status_invalid_offset_ptr = 3,
    rocsparse_data_status_invalid_index = 4,
    rocsparse_data_status_duplicate_entry = 5,
    rocsparse_data_status_invalid_sorting = 6,
    rocsparse_data_status_invalid_fill = 7
} rocsparse_data_status;

typedef enum rocsparse_operation_ {
    rocsparse_operation_none = 111,
    rocsparse_operation_transpose = 112,
    rocsparse_operation_conjugate_transpose = 113
} rocsparse_operation;

typedef enum rocsparse_index_base_ {
    rocsparse_index_base_zero = 0,
    rocsparse_index_base_one = 1
} rocsparse_index_base;

typedef enum rocsparse_matrix_type_ {
    rocsparse_matrix_type_general = 0,
    rocsparse_matrix_type_symmetric = 1,
    rocsparse_matrix_type_hermitian = 2,
    rocsparse_matrix_type_triangular = 3
} rocsparse_matrix_type;

typedef enum rocsparse_diag_type_ {
    rocsparse_diag_type_non_unit = 0,
    rocsparse_diag_type_unit = 1
} rocsparse_diag_type;

// The triangle of the stored matrix, before any transposition.
typedef enum rocsparse_fill_mode_ {
    rocsparse_fill_mode_lower = 0,
    rocsparse_fill_mode_upper = 1
} rocsparse_fill_mode;

typedef enum rocsparse_storage_mode_ {
    rocsparse_storage_mode_sorted = 0,
    rocsparse_storage_mode_unsorted = 1
} rocsparse_storage_mode;

// The order of the values inside a block.
typedef enum rocsparse_direction_ {
    rocsparse_direction_row = 0,
    rocsparse_direction_column = 1
} rocsparse_direction;

typedef enum rocsparse_order_ {
    rocsparse_order_row = 0,
    rocsparse_order_column = 1
} rocsparse_order;

typedef enum rocsparse_action_ {
    rocsparse_action_symbolic = 0,
    rocsparse_action_numeric = 1
} rocsparse_action;

typedef enum rocsparse_analysis_policy_ {
    rocsparse_analysis_policy_reuse = 0,
    rocsparse_analysis_policy_force = 1
} rocsparse_analysis_policy;

typedef enum rocsparse_solve_policy_ { rocsparse_solve_policy_auto = 0 } rocsparse_solve_policy;

// Where scalars and query results live.
typedef enum rocsparse_pointer_mode_ {
    rocsparse_pointer_mode_host = 0,
    rocsparse_pointer_mode_device = 1
} rocsparse_pointer_mode;

typedef enum rocsparse_layer_mode {
    rocsparse_layer_mode_none = 0,
    rocsparse_layer_mode_log_trace = 1,
    rocsparse_layer_mode_log_bench = 2,
    rocsparse_layer_mode_log_debug = 4
} rocsparse_layer_mode;

typedef enum rocsparse_indextype_ {
    rocsparse_indextype_u16 = 1, // for programs older than rocSPARSE 5; no routine takes it
    rocsparse_indextype_i32 = 2,
    rocsparse_indextype_i64 = 3
} rocsparse_indextype;

typedef enum rocsparse_datatype_ {
    rocsparse_datatype_f16_r = 150,
    rocsparse_datatype_f32_r = 151,
    rocsparse_datatype_f64_r = 152,
    rocsparse_datatype_f32_c = 154,
    rocsparse_datatype_f64_c = 155,
    rocsparse_datatype_i8_r = 160,
    rocsparse_datatype_u8_r = 161,
    rocsparse_datatype_i32_r = 162,
    rocsparse_datatype_u32_r = 163,
    rocsparse_datatype_bf16_r = 168
} rocsparse_datatype;

typedef enum rocsparse_format_ {
    rocsparse_format_coo = 0,
    rocsparse_format_coo_aos = 1,
    rocsparse_format_csr = 2,
    rocsparse_format_csc = 3,
    rocsparse_format_ell = 4,
    rocsparse_format_bell = 5,
    rocsparse_format_bsr = 6,
    rocsparse_format_sell = 7
} rocsparse_format;

typedef enum rocsparse_spmat_attribute_ {
    rocsparse_spmat_fill_mode = 0,
    rocsparse_spmat_diag_type = 1,
    rocsparse_spmat_matrix_type = 2,
    rocsparse_spmat_storage_mode = 3
} rocsparse_spmat_attribute;

typedef enum rocsparse_singularity_ {
    rocsparse_singularity_none = 0,
    rocsparse_singularity_symbolic = 1,
    rocsparse_singularity_numeric_exact = 2,
    rocsparse_singularity_numeric_near = 3
} rocsparse_singularity;

typedef enum rocsparse_solve_mode_ {
    rocsparse_solve_mode_triangular = 0,
    rocsparse_solve_mode_diagonal = 1
} rocsparse_solve_mode;

typedef enum rocsparse_diagonal_modifier_ {
    rocsparse_diagonal_modifier_none = 0,
    rocsparse_diagonal_modifier_absolute = 1
} rocsparse_diagonal_modifier;

typedef enum rocsparse_spsv_alg_ { rocsparse_spsv_alg_default = 0 } rocsparse_spsv_alg;

typedef enum rocsparse_spsv_stage_ {
    rocsparse_spsv_stage_buffer_size = 1,
    rocsparse_spsv_stage_preprocess = 2,
    rocsparse_spsv_stage_compute = 3
} rocsparse_spsv_stage;

typedef enum rocsparse_spsm_alg_ { rocsparse_spsm_alg_default = 0 } rocsparse_spsm_alg;

typedef enum rocsparse_spsm_stage_ {
    rocsparse_spsm_stage_buffer_size = 1,
    rocsparse_spsm_stage_preprocess = 2,
    rocsparse_spsm_stage_compute = 3
} rocsparse_spsm_stage;

typedef enum rocsparse_sptrsv_alg_ { rocsparse_sptrsv_alg_default = 0 } rocsparse_sptrsv_alg;

typedef enum rocsparse_sptrsv_stage_ {
    rocsparse_sptrsv_stage_analysis = 0,
    rocsparse_sptrsv_stage_compute = 1
} rocsparse_sptrsv_stage;

typedef enum rocsparse_sptrsv_input_ {
    rocsparse_sptrsv_input_alg = 0,
    rocsparse_sptrsv_input_operation = 1,
    rocsparse_sptrsv_input_scalar_datatype = 2,
    rocsparse_sptrsv_input_compute_datatype = 3,
    rocsparse_sptrsv_input_scalar_alpha = 4,
    rocsparse_sptrsv_input_analysis_policy = 5,
    rocsparse_sptrsv_input_solve_mode = 6,
    rocsparse_sptrsv_input_diagonal_modifier = 7
} rocsparse_sptrsv_input;

typedef enum rocsparse_sptrsv_output_ {
    rocsparse_sptrsv_output_zero_pivot_position = 0,
    rocsparse_sptrsv_output_singularity = 1,
    rocsparse_sptrsv_output_singularity_position = 2
} rocsparse_sptrsv_output;

typedef enum rocsparse_sptrsm_alg_ { rocsparse_sptrsm_alg_default = 0 } rocsparse_sptrsm_alg;

typedef enum rocsparse_sptrsm_stage_ {
    rocsparse_sptrsm_stage_analysis = 0,
    rocsparse_sptrsm_stage_compute = 1
} rocsparse_sptrsm_stage;

typedef enum rocsparse_sptrsm_input_ {
    rocsparse_sptrsm_input_alg = 0,
    rocsparse_sptrsm_input_operation_A = 1,
    rocsparse_sptrsm_input_operation_X = 2,
    rocsparse_sptrsm_input_compute_datatype = 3,
    rocsparse_sptrsm_input_scalar_datatype = 4,
    rocsparse_sptrsm_input_scalar_alpha = 5,
    rocsparse_sptrsm_input_analysis_policy = 6,
    rocsparse_sptrsm_input_solve_mode = 7,
    rocsparse_sptrsm_input_diagonal_modifier = 8
} rocsparse_sptrsm_input;

typedef enum rocsparse_sptrsm_output_ {
    rocsparse_sptrsm_output_zero_pivot_position = 0,
    rocsparse_sptrsm_output_singularity = 1,
    rocsparse_sptrsm_output_singularity_position = 2
} rocsparse_sptrsm_output;

typedef enum rocsparse_spilu0_alg_ { rocsparse_spilu0_alg_default = 0 } rocsparse_spilu0_alg;

typedef enum rocsparse_spilu0_stage_ {
    rocsparse_spilu0_stage_analysis = 0,
    rocsparse_spilu0_stage_compute = 1
} rocsparse_spilu0_stage;

typedef enum rocsparse_spilu0_input_ {
    rocsparse_spilu0_input_alg = 0,
    rocsparse_spilu0_input_analysis_policy = 1,
    rocsparse_spilu0_input_compute_datatype = 2,
    rocsparse_spilu0_input_boost_enable = 3,
    rocsparse_spilu0_input_boost_tolerance = 4,
    rocsparse_spilu0_input_boost_value = 5,
    rocsparse_spilu0_input_singularity_tolerance = 6
} rocsparse_spilu0_input;

typedef enum rocsparse_spilu0_output_ {
    rocsparse_spilu0_output_singularity = 0,
    rocsparse_spilu0_output_singularity_position = 1
} rocsparse_spilu0_output;

typedef enum rocsparse_spic0_alg_ { rocsparse_spic0_alg_default = 0 } rocsparse_spic0_alg;

typedef enum rocsparse_spic0_stage_ {
    rocsparse_spic0_stage_analysis = 0,
    rocsparse_spic0_stage_compute = 1
} rocsparse_spic0_stage;

typedef enum rocsparse_spic0_input_ {
    rocsparse_spic0_input_alg = 0,
    rocsparse_spic0_input_analysis_policy = 1,
    rocsparse_spic0_input_compute_datatype = 2,
    rocsparse_spic0_input_boost_enable = 3,
    rocsparse_spic0_input_boost_tolerance = 4,
    rocsparse_spic0_input_boost_value = 5,
    rocsparse_spic0_input_singularity_tolerance = 6
} rocsparse_spic0_input;

typedef enum rocsparse_spic0_output_ {
    rocsparse_spic0_output_singularity = 0,
    rocsparse_spic0_output_singularity_position = 1
} rocsparse_spic0_output;

typedef enum rocsparse_spildlt0_alg_ { rocsparse_spildlt0_alg_default = 0 } rocsparse_spildlt0_alg;

typedef enum rocsparse_spildlt0_stage_ {
    rocsparse_spildlt0_stage_analysis = 0,
    rocsparse_spildlt0_stage_compute = 1
} rocsparse_spildlt0_stage;

typedef enum rocsparse_spildlt0_input_ {
    rocsparse_spildlt0_input_alg = 0,
    rocsparse_spildlt0_input_analysis_policy = 1,
    rocsparse_spildlt0_input_compute_datatype = 2,
    rocsparse_spildlt0_input_boost_enable = 3,
    rocsparse_spildlt0_input_boost_tolerance = 4,
    rocsparse_spildlt0_input_boost_value = 5,
    rocsparse_spildlt0_input_singularity_tolerance = 6,
    rocsparse_spildlt0_input_diag = 7
} rocsparse_spildlt0_input;

typedef enum rocsparse_spildlt0_output_ {
    rocsparse_spildlt0_output_singularity = 0,
    rocsparse_spildlt0_output_singularity_position = 1
} rocsparse_spildlt0_output;

typedef enum rocsparse_spmv_stage_ {
    rocsparse_spmv_stage_buffer_size = 1,
    rocsparse_spmv_stage_preprocess = 2,
    rocsparse_spmv_stage_compute = 3
} rocsparse_spmv_stage;

typedef enum rocsparse_spmv_alg_ {
    rocsparse_spmv_alg_default = 0,
    rocsparse_spmv_alg_coo = 1,
    rocsparse_spmv_alg_csr_adaptive = 2,
    rocsparse_spmv_alg_csr_rowsplit = 3,
    rocsparse_spmv_alg_csr_stream = 3,
    rocsparse_spmv_alg_ell = 4,
    rocsparse_spmv_alg_coo_atomic = 5,
    rocsparse_spmv_alg_bsr = 6,
    rocsparse_spmv_alg_csr_lrb = 7,
    rocsparse_spmv_alg_csr_nnzsplit = 8,
    rocsparse_spmv_alg_sell = 9
} rocsparse_spmv_alg;

typedef enum rocsparse_itilu0_alg_ {
    rocsparse_itilu0_alg_default = 0,
    rocsparse_itilu0_alg_async_inplace = 1,
    rocsparse_itilu0_alg_async_split = 2,
    rocsparse_itilu0_alg_sync_split = 3,
    rocsparse_itilu0_alg_sync_split_fusion = 4
} rocsparse_itilu0_alg;

typedef enum rocsparse_itilu0_option_ {
    rocsparse_itilu0_option_verbose = 1,
    rocsparse_itilu0_option_stopping_criteria = 2,
    rocsparse_itilu0_option_compute_nrm_correction = 4,
    rocsparse_itilu0_option_compute_nrm_residual = 8,
    rocsparse_itilu0_option_convergence_history = 16,
    rocsparse_itilu0_option_coo_format = 32
} rocsparse_itilu0_option;

typedef enum rocsparse_spitsv_alg_ { rocsparse_spitsv_alg_default = 0 } rocsparse_spitsv_alg;

typedef enum rocsparse_spitsv_stage_ {
    rocsparse_spitsv_stage_buffer_size = 1,
    rocsparse_spitsv_stage_preprocess = 2,
    rocsparse_spitsv_stage_compute = 3
} rocsparse_spitsv_stage;
