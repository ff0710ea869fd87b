// csrsv, bsrsv, csrsm and bsrsm.
#include "api/classic/arguments.h"
#include "api/handle.h"

#include <rocsparse/rocsparse.h>

// The dense side of a call. B and X are column-major, and both transposed by `trans_b`.
typedef struct {
    rocsparse_operation trans_a;
    rocsparse_operation trans_b;
    rocsparse_int columns;
    const void *alpha;
    const void *b;
    rocsparse_int ldb;
    const void *x;
    rocsparse_int ldx;
} operands;

static bool takes_matrices(const bt_classic_arguments *given)
{
    return given->family == BT_CSRSM || given->family == BT_BSRSM;
}

static rocsparse_status check_operands(const bt_classic_arguments *given, const operands *dense)
{
    const char *caller = given->caller;
    if (given->stage != BT_STAGE_COMPUTE && given->family != BT_CSRSM) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_pointer(caller, "alpha", dense->alpha));
    if (!takes_matrices(given)) {
        BT_TRY(bt_check_pointer(caller, "x", dense->b));
        return bt_check_pointer(caller, "y", dense->x);
    }
    const int64_t least = dense->trans_b == rocsparse_operation_none
                              ? (int64_t)given->rows * given->block_dim
                              : dense->columns;
    const char *fault = "is less than the length of a stored column";
    BT_TRY(bt_check_pointer(caller, "B", dense->b));
    BT_TRY(bt_check(dense->ldb >= least, rocsparse_status_invalid_size, caller, "ldb", fault));
    BT_TRY(bt_check_pointer(caller, "X", dense->x));
    return bt_check(dense->ldx >= least, rocsparse_status_invalid_size, caller, "ldx", fault);
}

static bt_dense view_of(const void *data, rocsparse_int ld, rocsparse_operation trans)
{
    const bool plain = trans == rocsparse_operation_none;
    return (bt_dense){
        .data = (void *)data, .row_stride = plain ? 1 : ld, .column_stride = plain ? ld : 1};
}

static rocsparse_status compute(const bt_classic_arguments *given, const operands *dense,
                                const bt_call *call)
{
    const bt_solve_args args = {
        .conjugate_values = dense->trans_a == rocsparse_operation_conjugate_transpose,
        .alpha = bt_scalar_at(dense->alpha, given->type, given->handle->pointer_mode),
        .x = view_of(dense->b, dense->ldb, dense->trans_b),
        .conjugate_x = dense->trans_b == rocsparse_operation_conjugate_transpose,
        .y = view_of(dense->x, dense->ldx, dense->trans_b),
        .scratch = given->buffer,
    };
    return bt_classic_note_use(given, bt_call_solve(call, args));
}

static rocsparse_status run(const bt_classic_arguments *given, operands dense)
{
    if (given->family == BT_CSRSV && given->stage == BT_STAGE_COMPUTE && given->rows == 0) {
        return bt_classic_end_empty(given); // rocSPARSE doesn't even look at the handle
    }
    BT_TRY(bt_classic_check_numbers(given));
    BT_TRY(bt_check_operation(given->caller, takes_matrices(given) ? "trans_A" : "trans",
                              dense.trans_a));
    BT_TRY(bt_check_operation(given->caller, given->family == BT_BSRSM ? "trans_X" : "trans_B",
                              dense.trans_b));
    BT_TRY(bt_check_size(given->caller, "nrhs", dense.columns));
    if (given->rows == 0 || dense.columns == 0) {
        return bt_classic_end_empty(given);
    }
    bt_call call;
    BT_TRY(bt_classic_call(given, &call));
    BT_TRY(check_operands(given, &dense));
    call.plan_kind = bt_solve_plan_kind(call.matrix.upper, dense.trans_a);
    call.columns = dense.columns;
    return given->stage == BT_STAGE_COMPUTE ? compute(given, &dense, &call)
                                            : bt_classic_prepare(given, &call);
}

static operands vectors(rocsparse_operation trans, const void *alpha, const void *x, const void *y)
{
    return (operands){trans, rocsparse_operation_none, 1, alpha, x, 0, y, 0};
}

#define CSRSV_HEAD                                                                                 \
    rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz
#define BSRSV_HEAD                                                                                 \
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb, \
        rocsparse_int nnzb

#define DEFINE_SV(X, name, FORMAT)                                                                 \
    rocsparse_status rocsparse_##X##name##_buffer_size(                                            \
        FORMAT##SV_HEAD, BT_##FORMAT##_PARAMETERS(const bt_value_##X), BT_SIZE_PARAMETERS)         \
    {                                                                                              \
        return run(BT_##FORMAT##_CALL(X, BT_##FORMAT##SV, BT_SIZE_FIELDS),                         \
                   vectors(trans, NULL, NULL, NULL));                                              \
    }                                                                                              \
    rocsparse_status rocsparse_##X##name##_analysis(                                               \
        FORMAT##SV_HEAD, BT_##FORMAT##_PARAMETERS(const bt_value_##X), BT_ANALYSIS_PARAMETERS)     \
    {                                                                                              \
        return run(BT_##FORMAT##_CALL(X, BT_##FORMAT##SV, BT_ANALYSIS_FIELDS),                     \
                   vectors(trans, NULL, NULL, NULL));                                              \
    }                                                                                              \
    rocsparse_status rocsparse_##X##name##_solve(                                                  \
        FORMAT##SV_HEAD, const bt_value_##X *alpha, BT_##FORMAT##_PARAMETERS(const bt_value_##X),  \
        rocsparse_mat_info info, const bt_value_##X *x, bt_value_##X *y, BT_COMPUTE_PARAMETERS)    \
    {                                                                                              \
        return run(BT_##FORMAT##_CALL(X, BT_##FORMAT##SV, BT_COMPUTE_FIELDS),                      \
                   vectors(trans, alpha, x, y));                                                   \
    }

#define CSRSM_HEAD(X)                                                                              \
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B,             \
        rocsparse_int m, rocsparse_int nrhs, rocsparse_int nnz, const bt_value_##X *alpha,         \
        BT_CSR_PARAMETERS(const bt_value_##X)
#define CSRSM_OPERANDS ((operands){trans_A, trans_B, nrhs, alpha, B, ldb, B, ldb})

#define DEFINE_CSRSM(X)                                                                            \
    rocsparse_status rocsparse_##X##csrsm_buffer_size(                                             \
        CSRSM_HEAD(X), const bt_value_##X *B, rocsparse_int ldb, rocsparse_mat_info info,          \
        rocsparse_solve_policy policy, size_t *buffer_size)                                        \
    {                                                                                              \
        return run(BT_CSR_CALL(X, BT_CSRSM, BT_SIZE_FIELDS, .policy = policy), CSRSM_OPERANDS);    \
    }                                                                                              \
    rocsparse_status rocsparse_##X##csrsm_analysis(CSRSM_HEAD(X), const bt_value_##X *B,           \
                                                   rocsparse_int ldb, BT_ANALYSIS_PARAMETERS)      \
    {                                                                                              \
        return run(BT_CSR_CALL(X, BT_CSRSM, BT_ANALYSIS_FIELDS), CSRSM_OPERANDS);                  \
    }                                                                                              \
    rocsparse_status rocsparse_##X##csrsm_solve(CSRSM_HEAD(X), bt_value_##X *B, rocsparse_int ldb, \
                                                rocsparse_mat_info info, BT_COMPUTE_PARAMETERS)    \
    {                                                                                              \
        return run(BT_CSR_CALL(X, BT_CSRSM, BT_COMPUTE_FIELDS), CSRSM_OPERANDS);                   \
    }

#define BSRSM_HEAD                                                                                 \
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_A,                 \
        rocsparse_operation trans_X, rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb
#define BSRSM_SHAPE ((operands){.trans_a = trans_A, .trans_b = trans_X, .columns = nrhs})

#define DEFINE_BSRSM(T)                                                                            \
    rocsparse_status rocsparse_##T##bsrsm_buffer_size(                                             \
        BSRSM_HEAD, BT_BSR_PARAMETERS(const bt_value_##T), BT_SIZE_PARAMETERS)                     \
    {                                                                                              \
        return run(BT_BSR_CALL(T, BT_BSRSM, BT_SIZE_FIELDS), BSRSM_SHAPE);                         \
    }                                                                                              \
    rocsparse_status rocsparse_##T##bsrsm_analysis(                                                \
        BSRSM_HEAD, BT_BSR_PARAMETERS(const bt_value_##T), BT_ANALYSIS_PARAMETERS)                 \
    {                                                                                              \
        return run(BT_BSR_CALL(T, BT_BSRSM, BT_ANALYSIS_FIELDS), BSRSM_SHAPE);                     \
    }                                                                                              \
    rocsparse_status rocsparse_##T##bsrsm_solve(                                                   \
        BSRSM_HEAD, const bt_value_##T *alpha, BT_BSR_PARAMETERS(const bt_value_##T),              \
        rocsparse_mat_info info, const bt_value_##T *B, rocsparse_int ldb, bt_value_##T *X,        \
        rocsparse_int ldx, BT_COMPUTE_PARAMETERS)                                                  \
    {                                                                                              \
        return run(BT_BSR_CALL(T, BT_BSRSM, BT_COMPUTE_FIELDS),                                    \
                   (operands){trans_A, trans_X, nrhs, alpha, B, ldb, X, ldx});                     \
    }

#define DEFINE_SOLVES(X)                                                                           \
    DEFINE_SV(X, csrsv, CSR) DEFINE_SV(X, bsrsv, BSR) DEFINE_CSRSM(X) DEFINE_BSRSM(X)

BT_FOR_EACH_TYPE(DEFINE_SOLVES)
