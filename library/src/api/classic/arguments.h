// What the classic solves and factorizations share: their arguments, checks, sizes and analyses.
#pragma once

#include "api/call.h"
#include "api/classic/mat_info.h"

typedef enum { BT_STAGE_SIZE, BT_STAGE_ANALYSIS, BT_STAGE_COMPUTE } bt_stage;

// The arguments of any classic call. A policy that a call doesn't take is zero, which is valid.
typedef struct {
    const char *caller;
    bt_family family;
    bt_type type;
    bt_stage stage;
    rocsparse_handle handle;
    rocsparse_mat_descr descr;
    rocsparse_mat_info info;
    rocsparse_direction dir;
    rocsparse_int rows;
    rocsparse_int entries;
    rocsparse_int block_dim;
    const void *val;
    const rocsparse_int *row_ptr;
    const rocsparse_int *col_ind;
    rocsparse_analysis_policy analysis;
    rocsparse_solve_policy policy;
    void *buffer;
    size_t *buffer_size;
} bt_classic_arguments;

// Public wrappers declare their parameters with these, and gather them with BT_CSR_CALL or
// BT_BSR_CALL.
#define BT_CSR_PARAMETERS(value)                                                                   \
    rocsparse_mat_descr descr, value(*val), const rocsparse_int *row_ptr,                          \
        const rocsparse_int *col_ind
#define BT_BSR_PARAMETERS(value) BT_CSR_PARAMETERS(value), rocsparse_int block_dim
#define BT_SIZE_PARAMETERS rocsparse_mat_info info, size_t *buffer_size
#define BT_ANALYSIS_PARAMETERS                                                                     \
    rocsparse_mat_info info, rocsparse_analysis_policy analysis, rocsparse_solve_policy policy,    \
        void *temp_buffer
#define BT_COMPUTE_PARAMETERS rocsparse_solve_policy policy, void *temp_buffer

#define BT_SIZE_FIELDS .stage = BT_STAGE_SIZE, .buffer_size = buffer_size
#define BT_ANALYSIS_FIELDS                                                                         \
    .stage = BT_STAGE_ANALYSIS, .analysis = analysis, .policy = policy, .buffer = temp_buffer
#define BT_COMPUTE_FIELDS .stage = BT_STAGE_COMPUTE, .policy = policy, .buffer = temp_buffer

#define BT_CLASSIC_CALL(X, name, ...)                                                              \
    (&(bt_classic_arguments){.caller = __func__,                                                   \
                             .family = (name),                                                     \
                             .type = BT_TYPE_OF(X),                                                \
                             .handle = handle,                                                     \
                             .descr = descr,                                                       \
                             .info = info,                                                         \
                             .val = val,                                                           \
                             .row_ptr = row_ptr,                                                   \
                             .col_ind = col_ind,                                                   \
                             __VA_ARGS__})
#define BT_CSR_CALL(X, name, ...)                                                                  \
    BT_CLASSIC_CALL(X, name, .rows = m, .entries = nnz, .block_dim = 1, __VA_ARGS__)
#define BT_BSR_CALL(X, name, ...)                                                                  \
    BT_CLASSIC_CALL(X, name, .dir = dir, .rows = mb, .entries = nnzb, .block_dim = block_dim,      \
                    __VA_ARGS__)

// Checks the handle, the enums and the sizes, which even an empty call must get right.
rocsparse_status bt_classic_check_numbers(const bt_classic_arguments *given);

// Ends a call with no rows or no right-hand sides, whose pointers may be NULL.
rocsparse_status bt_classic_end_empty(const bt_classic_arguments *given);

// Checks the rest, and describes the call but for its kind of plan.
rocsparse_status bt_classic_call(const bt_classic_arguments *given, bt_call *call);

// Runs the size stage or the analysis stage.
rocsparse_status bt_classic_prepare(const bt_classic_arguments *given, const bt_call *call);

// Returns `status`. After success, the family's pivots are the latest in the info.
rocsparse_status bt_classic_note_use(const bt_classic_arguments *given, rocsparse_status status);
