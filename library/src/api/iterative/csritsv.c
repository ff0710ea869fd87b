// csritsv, which takes csrsv's arguments and those of an iteration.
#include "api/classic/arguments.h"
#include "api/classic/signatures.h"
#include "api/iterative/solve.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status solve(const bt_classic_arguments *given, const bt_call *call,
                              const bt_iteration *iteration)
{
    BT_TRY(bt_check_pointer(given->caller, "alpha", given->alpha));
    BT_TRY(bt_check_pointer(given->caller, "x", given->right_side));
    BT_TRY(bt_check_pointer(given->caller, "y", given->solution));
    const bt_iterative_operands operands = {given->trans_a, given->alpha, given->right_side,
                                            (void *)given->solution, given->buffer};
    return bt_iterative_solve(call, iteration, &operands);
}

static rocsparse_status run(const bt_classic_arguments *given, bt_iteration iteration)
{
    BT_TRY(bt_classic_check_numbers(given));
    BT_TRY(bt_check_operation(given->caller, "trans", given->trans_a));
    BT_TRY(bt_check_size(given->caller, "nfreeiter", iteration.nfreeiter));
    if (given->rows == 0) {
        return bt_classic_end_empty(given);
    }
    bt_call call;
    BT_TRY(bt_classic_call(given, &call));
    call.plan_kind = bt_solve_plan_kind(call.matrix.upper, given->trans_a);
    if (given->stage == BT_STAGE_SIZE) {
        return bt_iterative_buffer_size(&call, given->buffer_size);
    }
    return bt_classic_note_use(given, given->stage == BT_STAGE_ANALYSIS
                                          ? bt_iterative_analyse(&call, given->analysis)
                                          : solve(given, &call, &iteration));
}

#define BODY(X, STAGE, ...)                                                                        \
    bt_classic_arguments given =                                                                   \
        bt_classic_defaults(__func__, BT_CSRITSV, BT_TYPE_OF(X), BT_STAGE_##STAGE);                \
    BT_CSRSV_##STAGE(BT_KEEP_IN_GIVEN, X);                                                         \
    return run(&given, (bt_iteration){__VA_ARGS__})

#define DEFINE_PREPARATION(function, X, STAGE)                                                     \
    rocsparse_status function(BT_CSRSV_##STAGE(BT_AS_PARAMETER, X))                                \
    {                                                                                              \
        BODY(X, STAGE, 0);                                                                         \
    }

// What follows the counts.
#define SOLVE_PARAMETERS(X)                                                                        \
    const bt_real_##X *tol, bt_real_##X *history, rocsparse_operation trans,                       \
        BT_CSR_SIZES(BT_AS_PARAMETER), BT_CSRSV_OPERANDS(BT_AS_PARAMETER, X)

#define DEFINE_SOLVE(function, X)                                                                  \
    rocsparse_status function(rocsparse_handle handle, rocsparse_int *nmaxiter,                    \
                              SOLVE_PARAMETERS(X))                                                 \
    {                                                                                              \
        BODY(X, COMPUTE, nmaxiter, 0, tol, history);                                               \
    }

#define DEFINE_SOLVE_EX(function, X)                                                               \
    rocsparse_status function(rocsparse_handle handle, rocsparse_int *nmaxiter,                    \
                              rocsparse_int nfreeiter, SOLVE_PARAMETERS(X))                        \
    {                                                                                              \
        BODY(X, COMPUTE, nmaxiter, nfreeiter, tol, history);                                       \
    }

DEFINE_PREPARATION(rocsparse_scsritsv_buffer_size, s, SIZE)
DEFINE_PREPARATION(rocsparse_dcsritsv_buffer_size, d, SIZE)
DEFINE_PREPARATION(rocsparse_ccsritsv_buffer_size, c, SIZE)
DEFINE_PREPARATION(rocsparse_zcsritsv_buffer_size, z, SIZE)
DEFINE_PREPARATION(rocsparse_scsritsv_analysis, s, ANALYSIS)
DEFINE_PREPARATION(rocsparse_dcsritsv_analysis, d, ANALYSIS)
DEFINE_PREPARATION(rocsparse_ccsritsv_analysis, c, ANALYSIS)
DEFINE_PREPARATION(rocsparse_zcsritsv_analysis, z, ANALYSIS)
DEFINE_SOLVE(rocsparse_scsritsv_solve, s)
DEFINE_SOLVE(rocsparse_dcsritsv_solve, d)
DEFINE_SOLVE(rocsparse_ccsritsv_solve, c)
DEFINE_SOLVE(rocsparse_zcsritsv_solve, z)
DEFINE_SOLVE_EX(rocsparse_scsritsv_solve_ex, s)
DEFINE_SOLVE_EX(rocsparse_dcsritsv_solve_ex, d)
DEFINE_SOLVE_EX(rocsparse_ccsritsv_solve_ex, c)
DEFINE_SOLVE_EX(rocsparse_zcsritsv_solve_ex, z)

// Neither of these needs anything of the descriptor.
rocsparse_status rocsparse_csritsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_descr descr,
                                              rocsparse_mat_info info, rocsparse_int *position)
{
    (void)descr;
    return bt_zero_pivot(__func__, BT_CSRITSV, handle, info, position);
}

rocsparse_status rocsparse_csritsv_clear(rocsparse_handle handle, rocsparse_mat_descr descr,
                                         rocsparse_mat_info info)
{
    BT_TRY(bt_check_handle(__func__, handle));
    BT_NEED(descr);
    return bt_clear_family(__func__, BT_CSRITSV, handle, info);
}
