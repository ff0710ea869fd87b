// SpSV and SpSM. The library that makes a descriptor's analysis serves it until the next one.
#include "../table.h"
#include "api/check.h"
#include "api/handle.h"
#include "api/scalar.h"
#include "lease.h"
#include "real.h"
#include "tally.h"
#include "translate.h"
#include "values.h"

#include <stdlib.h>

// Exists while the analysis is Baton's.
typedef struct {
    bt_lease lease;
    bt_call call; // the matrix is the plan's copy
    cusparseOperation_t op;
    bool is_unit; // as analysed: a new diagonal overrides it until the next general update
} analysis;

static rocsparse_status create_analysis(const char *caller, void **kept)
{
    *kept = calloc(1, sizeof(analysis));
    return bt_check_allocation(caller, *kept);
}

static void destroy_analysis(void *kept)
{
    bt_lease_end(&((analysis *)kept)->lease);
    free(kept);
}

static bt_table analyses = {create_analysis, destroy_analysis, PTHREAD_MUTEX_INITIALIZER, NULL};

// op(A) y = alpha x, without A.
typedef struct {
    const char *caller;
    cusparseHandle_t handle;
    cusparseOperation_t op;
    const void *alpha;
    bt_operand x;
    bt_operand y;
    bt_type type;
    bool is_readable;
} equation;

static equation read_spsv(equation given, cusparseConstDnVecDescr_t x, cusparseConstDnVecDescr_t y,
                          cudaDataType type, cusparseSpSVAlg_t alg)
{
    given.is_readable = bt_real()->has_getters && alg == CUSPARSE_SPSV_ALG_DEFAULT &&
                        bt_read_type(type, &given.type) && bt_read_vector(x, &given.x) &&
                        bt_read_vector(y, &given.y);
    return given;
}

static equation read_spsm(equation given, cusparseOperation_t op_b, cusparseConstDnMatDescr_t b,
                          cusparseConstDnMatDescr_t c, cudaDataType type, cusparseSpSMAlg_t alg)
{
    given.is_readable = bt_real()->has_getters && alg == CUSPARSE_SPSM_ALG_DEFAULT &&
                        bt_read_type(type, &given.type) && bt_read_dense(b, op_b, &given.x) &&
                        bt_read_dense(c, CUSPARSE_OPERATION_NON_TRANSPOSE, &given.y);
    return given;
}

static bool is_plain(const equation *given, const bt_matrix *matrix)
{
    const bt_type type = matrix->values.type;
    const bool has_op =
        given->op == CUSPARSE_OPERATION_NON_TRANSPOSE ||
        given->op == CUSPARSE_OPERATION_TRANSPOSE ||
        (given->op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE && type != bt_real_type(type));
    return given->is_readable && given->handle != NULL && given->alpha != NULL && has_op &&
           given->type == type && given->x.type == type && given->y.type == type &&
           given->x.rows == matrix->pattern.rows && given->y.rows == matrix->pattern.rows &&
           given->x.columns == given->y.columns;
}

static bt_call with_captured_values(const bt_kept_plan *plan, bt_call call)
{
    call.matrix.pattern = plan->copy.pattern;
    call.matrix.values.data = plan->values.data;
    return call;
}

// A zero diagonal is left to the real library, unless a graph needs the plan.
static rocsparse_status capture_at_analysis(bt_kept_plan *plan, const bt_call *call, void *unused)
{
    (void)unused;
    BT_TRY(bt_make_scratch(plan, call, 0));
    BT_TRY(bt_capture_values(plan, call));
    const rocsparse_status status = bt_require_diagonal(plan, call);
    return status == rocsparse_status_zero_pivot && plan->captured && bt_stores_diagonal(plan)
               ? bt_spoil_zero_diagonal(plan, call)
               : status;
}

static rocsparse_status take_on(const equation *given, const bt_matrix *matrix, const void *descr)
{
    void *found = NULL;
    BT_TRY(bt_table_obtain(given->caller, &analyses, descr, &found));
    analysis *kept = found;
    const bt_call call = {
        .caller = given->caller,
        .plan_kind = bt_solve_plan_kind(matrix->upper, bt_operation_of(given->op)),
        .matrix = *matrix,
        .columns = given->y.columns,
        .batch = 1,
    };
    BT_TRY(bt_lease_renew(&kept->lease, given->handle, call));
    BT_TRY(bt_lease_run(&kept->lease, given->handle, call, capture_at_analysis, NULL));
    kept->call = with_captured_values(kept->lease.plan, call);
    kept->op = given->op;
    kept->is_unit = matrix->unit_diagonal;
    return rocsparse_status_success;
}

// False leaves the analysis to the real library.
static bool analyse(equation given, cusparseConstSpMatDescr_t a, const void *descr,
                    const void *buffer)
{
    const char *cause = "the format, a type, a size or an argument is not one that Baton takes";
    bt_matrix matrix;
    if (given.is_readable && descr != NULL && buffer != NULL && bt_read_matrix(a, &matrix) &&
        is_plain(&given, &matrix) && given.y.columns > 0) {
        const rocsparse_status status = take_on(&given, &matrix, descr);
        if (status == rocsparse_status_success) {
            return true;
        }
        cause = bt_cause_of(status);
        bt_table_drop(&analyses, descr);
    }
    bt_log_passing(given.caller, cause);
    return false;
}

// An analysis that is refused for its arguments leaves the earlier one standing.
static cusparseStatus_t yield_to_real(const void *descr, cusparseStatus_t status)
{
    if (status == CUSPARSE_STATUS_SUCCESS) {
        bt_table_drop(&analyses, descr);
    }
    return status;
}

// In place, a solve must write each element where it read it. Otherwise it reads from a copy.
static size_t bytes_to_set_aside(const equation *given)
{
    const bt_dense *x = &given->x.view;
    const bt_dense *y = &given->y.view;
    if (given->x.columns == 0 || x->data != y->data ||
        (x->row_stride == y->row_stride &&
         (given->x.columns == 1 || x->column_stride == y->column_stride))) {
        return 0;
    }
    const int64_t last =
        (given->x.rows - 1) * x->row_stride + (given->x.columns - 1) * x->column_stride;
    return (size_t)(last + 1) * bt_type_bytes(given->type);
}

static rocsparse_status run_solve(bt_kept_plan *plan, const bt_call *call, void *argument)
{
    const equation *given = argument;
    const size_t aside = bytes_to_set_aside(given);
    BT_TRY(bt_make_scratch(plan, call, aside));
    bt_solve_args args = {
        .conjugate_values = given->op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
        .alpha = bt_scalar_at(given->alpha, given->type, call->handle->pointer_mode),
        .x = given->x.view,
        .y = given->y.view,
        .scratch = (char *)plan->scratch.data + aside,
    };
    if (aside > 0) {
        BT_TRY(bt_copy_on_device(&call->handle->queue, plan->scratch.data, args.x.data, aside));
        args.x.data = plan->scratch.data;
    }
    return bt_call_solve(call, args);
}

// False leaves the call to the real library, which looks for faults before it looks for an
// analysis. As there, the analysis has fixed the matrix and the operation.
static bool solve(equation given, cusparseConstSpMatDescr_t a, const void *descr,
                  cusparseStatus_t *status)
{
    const analysis *kept = bt_table_find(&analyses, descr);
    if (kept == NULL || a == NULL || !is_plain(&given, &kept->call.matrix) ||
        (given.y.columns > 0 && (given.x.view.data == NULL || given.y.view.data == NULL))) {
        bt_tally(BT_SOLVE_PASSED);
        return false;
    }
    bt_call call = kept->call;
    call.caller = given.caller;
    call.columns = given.y.columns;
    given.op = kept->op;
    bt_tally(BT_SOLVE_SERVED);
    *status = bt_cusparse_status(bt_lease_run(&kept->lease, given.handle, call, run_solve, &given));
    return true;
}

// It is too late to leave a zero diagonal to the real library, and a graph cannot look for one.
static rocsparse_status run_update(bt_kept_plan *plan, const bt_call *call, void *is_diagonal)
{
    BT_TRY(*(const bool *)is_diagonal ? bt_capture_diagonal(plan, call)
                                      : bt_capture_values(plan, call));
    if (bt_is_captured(&call->handle->queue)) {
        return rocsparse_status_success;
    }
    const bt_call updated = with_captured_values(plan, *call);
    const rocsparse_status status = bt_require_diagonal(plan, &updated);
    return status == rocsparse_status_zero_pivot ? bt_spoil_zero_diagonal(plan, &updated) : status;
}

static cusparseStatus_t update(const char *caller, cusparseHandle_t handle, analysis *kept,
                               void *values, bool is_diagonal)
{
    if (is_diagonal && !bt_stores_diagonal(kept->lease.plan)) {
        return bt_cusparse_status(
            bt_refuse(rocsparse_status_not_implemented, caller,
                      "the diagonal was analysed as unit, and is not stored"));
    }
    kept->call.matrix.unit_diagonal = kept->is_unit && !is_diagonal;
    bt_call call = kept->call;
    call.caller = caller;
    call.matrix.values.data = values;
    return bt_cusparse_status(bt_lease_run(&kept->lease, handle, call, run_update, &is_diagonal));
}

#define EQUATION ((equation){.caller = __func__, .handle = handle, .op = opA, .alpha = alpha})

cusparseStatus_t cusparseSpSV_analysis(cusparseHandle_t handle, cusparseOperation_t opA,
                                       const void *alpha, cusparseConstSpMatDescr_t matA,
                                       cusparseConstDnVecDescr_t vecX, cusparseDnVecDescr_t vecY,
                                       cudaDataType computeType, cusparseSpSVAlg_t alg,
                                       cusparseSpSVDescr_t spsvDescr, void *externalBuffer)
{
    if (analyse(read_spsv(EQUATION, vecX, vecY, computeType, alg), matA, spsvDescr,
                externalBuffer)) {
        return CUSPARSE_STATUS_SUCCESS;
    }
    return yield_to_real(spsvDescr,
                         BT_CALL_REAL(SpSV_analysis, handle, opA, alpha, matA, vecX, vecY,
                                      computeType, alg, spsvDescr, externalBuffer));
}

cusparseStatus_t cusparseSpSM_analysis(cusparseHandle_t handle, cusparseOperation_t opA,
                                       cusparseOperation_t opB, const void *alpha,
                                       cusparseConstSpMatDescr_t matA,
                                       cusparseConstDnMatDescr_t matB, cusparseDnMatDescr_t matC,
                                       cudaDataType computeType, cusparseSpSMAlg_t alg,
                                       cusparseSpSMDescr_t spsmDescr, void *externalBuffer)
{
    if (analyse(read_spsm(EQUATION, opB, matB, matC, computeType, alg), matA, spsmDescr,
                externalBuffer)) {
        return CUSPARSE_STATUS_SUCCESS;
    }
    return yield_to_real(spsmDescr,
                         BT_CALL_REAL(SpSM_analysis, handle, opA, opB, alpha, matA, matB, matC,
                                      computeType, alg, spsmDescr, externalBuffer));
}

cusparseStatus_t cusparseSpSV_solve(cusparseHandle_t handle, cusparseOperation_t opA,
                                    const void *alpha, cusparseConstSpMatDescr_t matA,
                                    cusparseConstDnVecDescr_t vecX, cusparseDnVecDescr_t vecY,
                                    cudaDataType computeType, cusparseSpSVAlg_t alg,
                                    cusparseSpSVDescr_t spsvDescr)
{
    cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;
    if (solve(read_spsv(EQUATION, vecX, vecY, computeType, alg), matA, spsvDescr, &status)) {
        return status;
    }
    return BT_CALL_REAL(SpSV_solve, handle, opA, alpha, matA, vecX, vecY, computeType, alg,
                        spsvDescr);
}

cusparseStatus_t cusparseSpSM_solve(cusparseHandle_t handle, cusparseOperation_t opA,
                                    cusparseOperation_t opB, const void *alpha,
                                    cusparseConstSpMatDescr_t matA, cusparseConstDnMatDescr_t matB,
                                    cusparseDnMatDescr_t matC, cudaDataType computeType,
                                    cusparseSpSMAlg_t alg, cusparseSpSMDescr_t spsmDescr)
{
    cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;
    if (solve(read_spsm(EQUATION, opB, matB, matC, computeType, alg), matA, spsmDescr, &status)) {
        return status;
    }
    return BT_CALL_REAL(SpSM_solve, handle, opA, opB, alpha, matA, matB, matC, computeType, alg,
                        spsmDescr);
}

// The real library names a bad argument, with or without an analysis.
#define DEFINE_UPDATE_AND_DESTROY(Family, FAMILY)                                                  \
    cusparseStatus_t cusparse##Family##_updateMatrix(                                              \
        cusparseHandle_t handle, cusparse##Family##Descr_t descr, void *values,                    \
        cusparse##Family##Update_t part)                                                           \
    {                                                                                              \
        analysis *kept = bt_table_find(&analyses, descr);                                          \
        const bool is_diagonal = part == CUSPARSE_##FAMILY##_UPDATE_DIAGONAL;                      \
        return kept != NULL && handle != NULL && values != NULL &&                                 \
                       (is_diagonal || part == CUSPARSE_##FAMILY##_UPDATE_GENERAL)                 \
                   ? update(__func__, handle, kept, values, is_diagonal)                           \
                   : BT_CALL_REAL(Family##_updateMatrix, handle, descr, values, part);             \
    }                                                                                              \
                                                                                                   \
    cusparseStatus_t cusparse##Family##_destroyDescr(cusparse##Family##Descr_t descr)              \
    {                                                                                              \
        bt_table_drop(&analyses, descr);                                                           \
        return BT_CALL_REAL(Family##_destroyDescr, descr);                                         \
    }

DEFINE_UPDATE_AND_DESTROY(SpSV, SPSV)
DEFINE_UPDATE_AND_DESTROY(SpSM, SPSM)
