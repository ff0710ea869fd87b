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
    // Solves only. Both dense matrices are column-major, and transposed by `trans_dense`.
    rocsparse_operation trans_a;
    rocsparse_operation trans_dense;
    rocsparse_int columns;
    const void *alpha;
    const void *right_side;
    rocsparse_int right_side_ld;
    const void *solution; // csrsm has none: it overwrites the right-hand side
    rocsparse_int solution_ld;
} bt_classic_arguments;

// For the arguments that a routine does not take.
bt_classic_arguments bt_classic_defaults(const char *caller, bt_family family, bt_type type,
                                         bt_stage stage);

// Any stage of a solve (solve.c), or of a factorization (factor.c).
rocsparse_status bt_classic_solve(const bt_classic_arguments *given);
rocsparse_status bt_classic_factor(const bt_classic_arguments *given, bt_factor_kind kind);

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
