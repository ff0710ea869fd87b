// csrsv, bsrsv, csrsm and bsrsm.
#include "api/classic/arguments.h"
#include "api/handle.h"

static bool takes_matrices(const bt_classic_arguments *given)
{
    return given->family == BT_CSRSM || given->family == BT_BSRSM;
}

static rocsparse_status check_operands(const bt_classic_arguments *given)
{
    const char *caller = given->caller;
    if (given->stage != BT_STAGE_COMPUTE && given->family != BT_CSRSM) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_pointer(caller, "alpha", given->alpha));
    if (!takes_matrices(given)) {
        BT_TRY(bt_check_pointer(caller, "x", given->right_side));
        return bt_check_pointer(caller, "y", given->solution);
    }
    const int64_t least = given->trans_dense == rocsparse_operation_none
                              ? (int64_t)given->rows * given->block_dim
                              : given->columns;
    const char *fault = "is less than the length of a stored column";
    BT_TRY(bt_check_pointer(caller, "B", given->right_side));
    BT_TRY(bt_check(given->right_side_ld >= least, rocsparse_status_invalid_size, caller, "ldb",
                    fault));
    if (given->family == BT_CSRSM) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_pointer(caller, "X", given->solution));
    return bt_check(given->solution_ld >= least, rocsparse_status_invalid_size, caller, "ldx",
                    fault);
}

static bt_dense view_of(const void *data, rocsparse_int ld, rocsparse_operation trans)
{
    const bool plain = trans == rocsparse_operation_none;
    return (bt_dense){
        .data = (void *)data, .row_stride = plain ? 1 : ld, .column_stride = plain ? ld : 1};
}

static rocsparse_status compute(const bt_classic_arguments *given, const bt_call *call)
{
    const bt_dense x = view_of(given->right_side, given->right_side_ld, given->trans_dense);
    const bt_solve_args args = {
        .conjugate_values = given->trans_a == rocsparse_operation_conjugate_transpose,
        .alpha = bt_scalar_at(given->alpha, given->type, given->handle->pointer_mode),
        .x = x,
        .conjugate_x = given->trans_dense == rocsparse_operation_conjugate_transpose,
        .y = given->family == BT_CSRSM
                 ? x
                 : view_of(given->solution, given->solution_ld, given->trans_dense),
        .scratch = given->buffer,
    };
    return bt_classic_note_use(given, bt_call_solve(call, args));
}

rocsparse_status bt_classic_solve(const bt_classic_arguments *given)
{
    if (given->family == BT_CSRSV && given->stage == BT_STAGE_COMPUTE && given->rows == 0) {
        return bt_classic_end_empty(given); // rocSPARSE doesn't even look at the handle
    }
    BT_TRY(bt_classic_check_numbers(given));
    BT_TRY(bt_check_operation(given->caller, takes_matrices(given) ? "trans_A" : "trans",
                              given->trans_a));
    BT_TRY(bt_check_operation(given->caller, given->family == BT_BSRSM ? "trans_X" : "trans_B",
                              given->trans_dense));
    BT_TRY(bt_check_size(given->caller, "nrhs", given->columns));
    if (given->rows == 0 || given->columns == 0) {
        return bt_classic_end_empty(given);
    }
    bt_call call;
    BT_TRY(bt_classic_call(given, &call));
    BT_TRY(check_operands(given));
    call.plan_kind = bt_solve_plan_kind(call.matrix.upper, given->trans_a);
    call.columns = given->columns;
    return given->stage == BT_STAGE_COMPUTE ? compute(given, &call)
                                            : bt_classic_prepare(given, &call);
}
