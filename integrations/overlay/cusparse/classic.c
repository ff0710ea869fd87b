#include "classic.h"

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

enum { BUFFER_ALIGNMENT = 128 }; // cuSPARSE's rule

typedef struct {
    bt_lease lease;
    bt_classic_arguments analysed; // of which no pointer is followed
    bt_call call;
    bt_real_call *deferred_analysis; // NULL once the real library has made it
    bool is_eligible;                // the analysis succeeded, and Baton has not refused the matrix
    bool is_boosted;
    bool has_computed; // since the analysis
    bool has_sound_diagonal;
    bool served_last;
} info_twin;

static rocsparse_status create_twin(const char *caller, void **kept)
{
    *kept = calloc(1, sizeof(info_twin));
    return bt_check_allocation(caller, *kept);
}

static void destroy_twin(void *kept)
{
    bt_lease_end(&((info_twin *)kept)->lease);
    free(kept);
}

static bt_table infos = {create_twin, destroy_twin, PTHREAD_MUTEX_INITIALIZER, NULL};

static bool describe(const bt_classic_arguments *given, bt_call *call)
{
    const bt_real_library *real = bt_real();
    if (!real->has_getters || !bt_has_type(given->type) || given->handle == NULL ||
        given->descr == NULL || given->row_ptr == NULL || given->col_ind == NULL ||
        given->rows < 1 || given->entries < 1 || given->block_dim < 1 || given->columns < 1 ||
        real->GetMatType(given->descr) != CUSPARSE_MATRIX_TYPE_GENERAL) {
        return false;
    }
    const bool solves = given->kind == BT_CLASSIC_SOLVE;
    const bt_matrix matrix = {
        .pattern = {.format = BT_CSR,
                    .rows = given->rows,
                    .columns = given->rows,
                    .entries = given->entries,
                    .major.data = given->row_ptr,
                    .minor.data = given->col_ind,
                    .base = real->GetMatIndexBase(given->descr) == CUSPARSE_INDEX_BASE_ONE},
        .values = {.data = given->values,
                   .type = given->type,
                   .block_dim = given->block_dim,
                   .column_major_blocks = given->direction == CUSPARSE_DIRECTION_COLUMN},
        .upper = solves && real->GetMatFillMode(given->descr) == CUSPARSE_FILL_MODE_UPPER,
        .unit_diagonal = solves && real->GetMatDiagType(given->descr) == CUSPARSE_DIAG_TYPE_UNIT,
    };
    *call = (bt_call){
        .caller = given->caller,
        .plan_kind = solves ? bt_solve_plan_kind(matrix.upper, bt_operation_of(given->op))
                            : bt_factor_plan_kind(given->kind == BT_CLASSIC_IC ? BT_IC0 : BT_ILU0),
        .matrix = matrix,
        .columns = given->columns,
        .batch = 1,
    };
    return true;
}

// A gap in the diagonal is left to the real library, with whatever it then computes.
static rocsparse_status obtain_plan(info_twin *twin, cusparseHandle_t handle, const bt_call *call)
{
    BT_TRY(bt_lease_renew(&twin->lease, handle, *call));
    if (!call->matrix.unit_diagonal && !bt_stores_diagonal(twin->lease.plan)) {
        bt_lease_end(&twin->lease);
        return rocsparse_status_zero_pivot;
    }
    return rocsparse_status_success;
}

static void plan_or_give_up(info_twin *twin, cusparseHandle_t handle, const bt_call *call)
{
    const rocsparse_status status = obtain_plan(twin, handle, call);
    if (status != rocsparse_status_success) {
        bt_log_passing(call->caller, bt_cause_of(status));
        twin->is_eligible = false;
    }
}

static bool has_plain_options(const bt_classic_arguments *given)
{
    return (unsigned)given->direction <= CUSPARSE_DIRECTION_COLUMN &&
           (unsigned)given->op <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE &&
           (unsigned)given->dense_op <= CUSPARSE_OPERATION_TRANSPOSE &&
           (unsigned)given->policy <= CUSPARSE_SOLVE_POLICY_USE_LEVEL && given->values != NULL &&
           given->buffer != NULL && (uintptr_t)given->buffer % BUFFER_ALIGNMENT == 0;
}

// The real analysis waits until a solve is passed on. But only it reports a gap in a unit diagonal.
static cusparseStatus_t analyse_solve(info_twin *twin, const bt_classic_arguments *given,
                                      bt_real_call *real)
{
    twin->is_eligible = has_plain_options(given) && describe(given, &twin->call);
    if (twin->is_eligible) {
        plan_or_give_up(twin, given->handle, &twin->call);
    }
    if (!twin->is_eligible || !bt_stores_diagonal(twin->lease.plan)) {
        return real(given);
    }
    twin->deferred_analysis = real;
    return CUSPARSE_STATUS_SUCCESS;
}

// The plan waits until it is likely to pay, unless the info has one already.
static cusparseStatus_t analyse_factorization(info_twin *twin, const bt_classic_arguments *given,
                                              bt_real_call *real)
{
    const cusparseStatus_t status = real(given);
    twin->is_eligible = status == CUSPARSE_STATUS_SUCCESS && describe(given, &twin->call);
    if (twin->is_eligible && twin->lease.plan != NULL) {
        plan_or_give_up(twin, given->handle, &twin->call);
    }
    return status;
}

static rocsparse_status clear_pivots(bt_kept_plan *plan, const bt_call *call, void *unused)
{
    (void)unused;
    return bt_pivot_log_start(&plan->store.pivots, &call->handle->queue, bt_call_pivot_result(call),
                              BT_NO_PIVOT);
}

cusparseStatus_t bt_classic_analyse(const bt_classic_arguments *given, bt_real_call *real)
{
    void *found = NULL;
    if (given->info == NULL ||
        bt_table_obtain(given->caller, &infos, given->info, &found) != rocsparse_status_success) {
        return real(given);
    }
    info_twin *twin = found;
    *twin = (info_twin){.lease = twin->lease, .analysed = *given, .is_boosted = twin->is_boosted};
    const cusparseStatus_t status = given->kind == BT_CLASSIC_SOLVE
                                        ? analyse_solve(twin, given, real)
                                        : analyse_factorization(twin, given, real);
    // A graph's replay will leave its pivots in the plan, and tell no one.
    twin->served_last = twin->is_eligible && twin->lease.plan != NULL &&
                        twin->lease.plan->captured &&
                        bt_lease_run(&twin->lease, given->handle, twin->call, clear_pivots, NULL) ==
                            rocsparse_status_success;
    return status;
}

static bool fits_analysis(const info_twin *twin, const bt_classic_arguments *given,
                          const bt_call *call)
{
    const bt_classic_arguments *analysed = &twin->analysed;
    const bt_matrix *matrix = &twin->call.matrix;
    return given->rows == analysed->rows && given->entries == analysed->entries &&
           given->block_dim == analysed->block_dim && given->type == analysed->type &&
           given->direction == analysed->direction && given->op == analysed->op &&
           given->dense_op == analysed->dense_op && call->plan_kind == twin->call.plan_kind &&
           call->matrix.pattern.base == matrix->pattern.base &&
           (given->policy == analysed->policy || given->policy == CUSPARSE_SOLVE_POLICY_NO_LEVEL) &&
           has_plain_options(given);
}

static bool has_plain_operands(const bt_classic_arguments *given)
{
    const bool transposed = given->dense_op == CUSPARSE_OPERATION_TRANSPOSE;
    const int64_t least_ld = transposed ? given->columns : (int64_t)given->rows * given->block_dim;
    return given->alpha != NULL && given->x != NULL && given->y != NULL &&
           given->x_ld >= least_ld && given->y_ld >= least_ld &&
           (given->x != given->y || given->x_ld == given->y_ld);
}

// Values may change at any time, so the diagonal is looked at only until it is first found sound.
static rocsparse_status prepare(bt_kept_plan *plan, const bt_call *call, void *argument)
{
    info_twin *twin = argument;
    if (!bt_is_factor_plan(call->plan_kind) && !call->matrix.unit_diagonal &&
        !twin->has_sound_diagonal && !bt_is_captured(&call->handle->queue)) {
        BT_TRY(bt_require_diagonal(plan, call));
        twin->has_sound_diagonal = true;
    }
    return bt_make_scratch(plan, call, 0);
}

// NULL if Baton can serve the call.
static const char *cause_to_pass(info_twin *twin, const bt_classic_arguments *given, bt_call *call)
{
    if (twin == NULL || !twin->is_eligible) {
        return "the info has no analysis that Baton takes";
    }
    if (!describe(given, call) || !fits_analysis(twin, given, call) ||
        (given->kind == BT_CLASSIC_SOLVE && !has_plain_operands(given))) {
        return "an argument is bad, or differs from the analysis";
    }
    if (twin->is_boosted) {
        return "Baton's boost differs from cuSPARSE's";
    }
    if (twin->lease.plan == NULL) {
        if (!bt_handle_recognizes(given->handle, call) && !twin->has_computed) {
            return "one factorization would not repay Baton's analysis";
        }
        if (bt_handle_is_captured(given->handle)) {
            return "Baton's analysis cannot run in a capture";
        }
        plan_or_give_up(twin, given->handle, call);
        if (!twin->is_eligible) {
            return "the info has no analysis that Baton takes";
        }
    }
    const rocsparse_status status = bt_lease_run(&twin->lease, given->handle, *call, prepare, twin);
    return status == rocsparse_status_success ? NULL : bt_cause_of(status);
}

static bt_dense view_of(const void *data, int64_t ld, cusparseOperation_t op)
{
    const bool plain = op == CUSPARSE_OPERATION_NON_TRANSPOSE;
    return (bt_dense){
        .data = (void *)data, .row_stride = plain ? 1 : ld, .column_stride = plain ? ld : 1};
}

static rocsparse_status compute(bt_kept_plan *plan, const bt_call *call, void *argument)
{
    const bt_classic_arguments *given = argument;
    if (given->kind != BT_CLASSIC_SOLVE) {
        return bt_call_factor(call, (bt_factor_args){
                                        .kind = given->kind == BT_CLASSIC_IC ? BT_IC0 : BT_ILU0,
                                        .near_tolerance.type = BT_DOUBLE,
                                        .scratch = plan->scratch.data,
                                    });
    }
    const bt_solve_args args = {
        .conjugate_values = given->op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
        .alpha = bt_scalar_at(given->alpha, given->type, call->handle->pointer_mode),
        .x = view_of(given->x, given->x_ld, given->dense_op),
        .y = view_of(given->y, given->y_ld, given->dense_op),
        .scratch = plan->scratch.data,
    };
    return bt_call_solve(call, args);
}

static cusparseStatus_t pass_on(info_twin *twin, const bt_classic_arguments *given,
                                bt_real_call *real)
{
    bt_tally(given->kind == BT_CLASSIC_SOLVE ? BT_SOLVE_PASSED : BT_FACTORIZATION_PASSED);
    if (twin != NULL && twin->deferred_analysis != NULL) {
        bt_classic_arguments analysis = *given;
        analysis.policy = twin->analysed.policy;
        const cusparseStatus_t status = twin->deferred_analysis(&analysis);
        if (status != CUSPARSE_STATUS_SUCCESS) {
            return status;
        }
        twin->deferred_analysis = NULL;
    }
    return real(given);
}

cusparseStatus_t bt_classic_compute(const bt_classic_arguments *given, bt_real_call *real)
{
    info_twin *twin = bt_table_find(&infos, given->info);
    bt_call call;
    const char *cause = cause_to_pass(twin, given, &call);
    if (cause != NULL) {
        bt_log_passing(given->caller, cause);
    } else {
        bt_tally(given->kind == BT_CLASSIC_SOLVE ? BT_SOLVE_SERVED : BT_FACTORIZATION_SERVED);
    }
    const cusparseStatus_t status =
        cause != NULL ? pass_on(twin, given, real)
                      : bt_cusparse_status(bt_lease_run(&twin->lease, given->handle, call, compute,
                                                        (void *)given));
    if (twin != NULL && status == CUSPARSE_STATUS_SUCCESS) {
        twin->has_computed = true;
        twin->served_last = cause == NULL;
    }
    return status;
}

typedef struct {
    bool has_computed;
    int *position;
} pivot_query;

// With a tolerance of zero, IC0's near zeros are its pivots that are not positive.
static rocsparse_status deliver_pivot(bt_kept_plan *plan, const bt_call *call, void *argument)
{
    const pivot_query *query = argument;
    bt_pivot_result result = query->has_computed ? plan->store.pivots.latest : (bt_pivot_result){0};
    result.counts_near = plan->kind == BT_HERMITIAN_PLAN;
    int64_t first = -1;
    BT_TRY(bt_pivots_first(&call->handle->queue, result, true, &first));
    BT_TRY(bt_deliver(call->handle, query->position, &(int){(int)first}, sizeof(int)));
    return first < 0 ? rocsparse_status_success : rocsparse_status_zero_pivot;
}

bool bt_classic_zero_pivot(cusparseHandle_t handle, const void *info, int *position,
                           cusparseStatus_t *status)
{
    const info_twin *twin = bt_table_find(&infos, info);
    if (twin == NULL || (!twin->served_last && twin->deferred_analysis == NULL) ||
        !bt_stores_diagonal(twin->lease.plan) || handle == NULL || position == NULL) {
        return false;
    }
    pivot_query query = {twin->served_last, position};
    *status =
        bt_cusparse_status(bt_lease_run(&twin->lease, handle, twin->call, deliver_pivot, &query));
    return true;
}

cusparseStatus_t bt_classic_note_boost(const void *info, bool enabled, cusparseStatus_t status)
{
    void *twin = NULL;
    if (status != CUSPARSE_STATUS_SUCCESS) {
        return status;
    }
    if (bt_table_obtain("numericBoost", &infos, info, &twin) != rocsparse_status_success) {
        return CUSPARSE_STATUS_ALLOC_FAILED;
    }
    ((info_twin *)twin)->is_boosted = enabled;
    return status;
}

void bt_classic_forget(const void *info)
{
    bt_table_drop(&infos, info);
}
