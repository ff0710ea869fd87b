#include "api/call.h"

#include "api/check.h"
#include "api/handle.h"
#include "api/scalar.h"

#include <inttypes.h>

// Instances that share their values are factorized once.
static int64_t distinct_instances(const bt_call *call)
{
    return bt_is_factor_plan(call->plan_kind) && call->matrix.values.batch_stride == 0
               ? 1
               : call->batch;
}

bt_pivot_result bt_call_pivot_result(const bt_call *call)
{
    return (bt_pivot_result){
        .instances = call->batch,
        .recorded = bt_call_is_empty(call) ? 0 : distinct_instances(call),
        .base = call->matrix.pattern.base,
        .counts_near = bt_is_factor_plan(call->plan_kind) && !call->matrix.blocked,
    };
}

static rocsparse_status check_extent(const bt_call *call)
{
    BT_TRY(bt_check(call->matrix.pattern.rows <= INT32_MAX, rocsparse_status_invalid_size,
                    call->caller, "the matrix", "has 2^31 rows or more"));
    const double most_values = 0x1p54; // leaves room for a kilobyte each in 64 bits
    const double block_dim = call->matrix.values.block_dim;
    const double unknowns = (double)call->matrix.pattern.rows * block_dim * (double)call->columns;
    const double values = ((double)call->matrix.pattern.entries + 1) * block_dim * block_dim;
    return bt_check((unknowns + values) * (double)distinct_instances(call) < most_values,
                    rocsparse_status_invalid_size, call->caller, "the problem",
                    "is too large to address");
}

rocsparse_status bt_call_scratch_bytes(const bt_call *call, size_t *bytes)
{
    if (bt_call_is_empty(call)) {
        *bytes = 0;
        return rocsparse_status_success;
    }
    BT_TRY(check_extent(call));
    const bt_shape shape = {
        .type = call->matrix.values.type,
        .rows = call->matrix.pattern.rows,
        .entries = call->matrix.pattern.entries,
        .block_dim = call->matrix.values.block_dim,
        .columns = call->columns,
        .batch = distinct_instances(call),
    };
    *bytes = bt_is_factor_plan(call->plan_kind) ? bt_factor_scratch_bytes(&shape)
                                                : bt_solve_scratch_bytes(&shape);
    return rocsparse_status_success;
}

rocsparse_status bt_call_check_device(const bt_call *call)
{
    BT_TRY(bt_blame(call->caller, bt_check_current_device(&call->handle->queue)));
    return bt_store_check_device(call->caller, call->store, call->handle->queue.device.id);
}

rocsparse_status bt_call_reserve(const bt_call *call)
{
    if (bt_call_is_empty(call) || call->store->plans[call->plan_kind] == NULL) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_call_check_device(call));
    bt_call_record *records = NULL;
    return bt_blame(call->caller,
                    bt_pivot_log_reserve(&call->store->pivots, distinct_instances(call), &records));
}

static rocsparse_status analyse_into(bt_store *fresh, const bt_call *call, bt_lenders lenders)
{
    uint32_t missing = BT_NO_PIVOT;
    if (!bt_call_is_empty(call)) {
        bt_queue queue = call->handle->queue;
        BT_TRY(bt_read_thread_option(&queue.options));
        BT_TRY(bt_store_fill(fresh, call->store, &queue, &call->matrix, call->plan_kind, lenders));
        if (call->also_plans_lower_solve) {
            BT_TRY(
                bt_store_fill(fresh, call->store, &queue, &call->matrix, BT_LOWER_PLAN, lenders));
        }
        if (bt_is_factor_plan(call->plan_kind) || !call->matrix.unit_diagonal) {
            missing = bt_stored_plan_missing_diagonal(fresh->plans[call->plan_kind]);
        }
    }
    BT_TRY(bt_pivot_log_start(&call->store->pivots, &call->handle->queue,
                              bt_call_pivot_result(call), missing));
    bt_store_adopt(call->store, fresh);
    return rocsparse_status_success;
}

rocsparse_status bt_call_analyse(const bt_call *call, bt_lenders lenders)
{
    BT_TRY(check_extent(call));
    BT_TRY(bt_call_check_device(call));
    bt_store fresh = {0};
    const rocsparse_status status = analyse_into(&fresh, call, lenders);
    bt_store_clear(&fresh);
    return bt_blame(call->caller, status);
}

rocsparse_status bt_call_check_analysis(const bt_call *call)
{
    const bt_stored_plan *plan = call->store->plans[call->plan_kind];
    BT_TRY(bt_check(plan != NULL, rocsparse_status_invalid_pointer, call->caller, "the analysis",
                    bt_is_factor_plan(call->plan_kind)
                        ? "has not been run"
                        : "has not been run for this operation and fill mode"));
    if (!bt_stored_plan_fits(plan, &call->matrix)) {
        return bt_refuse(
            rocsparse_status_invalid_size, call->caller,
            "the matrix differs in size or format from the analysed one, which had %" PRId64
            " rows, %" PRId64 " entries and block_dim %d",
            plan->rows, plan->entries, plan->block_dim);
    }
    return check_extent(call);
}

// Once this has passed, the call may be launched. Gives NULL records for an empty one.
static rocsparse_status begin_computing(const bt_call *call, bt_call_record **records)
{
    bt_pivot_result result = bt_call_pivot_result(call);
    if (!bt_call_is_empty(call)) {
        BT_TRY(bt_call_check_analysis(call));
        BT_TRY(bt_call_check_device(call));
        bt_graph_hold *hold = &call->store->holds[call->plan_kind];
        hold->captured = hold->captured || bt_is_captured(&call->handle->queue);
        BT_TRY(bt_blame(call->caller, bt_pivot_log_reserve(&call->store->pivots, result.recorded,
                                                           &result.records)));
        call->store->pivots.link->records = result.records;
        bt_note_recorded_call(&call->handle->last_call, &call->store->pivots);
    } else {
        bt_note_call(&call->handle->last_call, BT_KERNEL_NONE);
    }
    call->store->pivots.latest = result;
    *records = result.records;
    return rocsparse_status_success;
}

// In place, an element must be written where it was read, or it destroys another's input.
static bool layouts_clash(const bt_call *call, const bt_dense *x, const bt_dense *y)
{
    const bool one_row = call->matrix.pattern.rows == 1 && call->matrix.values.block_dim == 1;
    return x->data == y->data && ((!one_row && x->row_stride != y->row_stride) ||
                                  (call->columns > 1 && x->column_stride != y->column_stride) ||
                                  (call->batch > 1 && x->batch_stride != y->batch_stride));
}

rocsparse_status bt_call_solve(const bt_call *call, bt_solve_args args)
{
    BT_TRY(bt_check(bt_call_is_empty(call) || !layouts_clash(call, &args.x, &args.y),
                    rocsparse_status_not_implemented, call->caller, "the solution",
                    "overwrites the right-hand side in another layout"));
    BT_TRY(begin_computing(call, &args.records));
    if (args.records == NULL) {
        return rocsparse_status_success;
    }
    args.values = call->matrix.values;
    args.unit_diagonal = call->matrix.unit_diagonal;
    args.columns = call->columns;
    args.batch = call->batch;
    return bt_blame(call->caller, bt_solve(&call->handle->queue,
                                           call->store->plans[call->plan_kind]->solve, &args));
}

// Gives every instance the D of the one that was factorized.
static rocsparse_status repeat_diagonal(const bt_call *call, char *diagonal)
{
    const bt_values *values = &call->matrix.values;
    const size_t bytes = (size_t)call->matrix.pattern.rows * (size_t)values->block_dim *
                         bt_type_bytes(bt_real_type(values->type));
    const size_t total = bytes * (size_t)call->batch;
    for (size_t done = bytes; done < total; done *= 2) {
        const size_t next = total - done < done ? total - done : done;
        BT_TRY(bt_copy_on_device(&call->handle->queue, diagonal + done, diagonal, next));
    }
    return rocsparse_status_success;
}

rocsparse_status bt_call_factor(const bt_call *call, bt_factor_args args)
{
    BT_TRY(begin_computing(call, &args.records));
    if (args.records == NULL) {
        return rocsparse_status_success;
    }
    args.values = call->matrix.values;
    args.batch = distinct_instances(call);
    BT_TRY(bt_blame(call->caller, bt_factor(&call->handle->queue,
                                            call->store->plans[call->plan_kind]->factor, &args)));
    if (args.diagonal != NULL && args.batch < call->batch) {
        return bt_blame(call->caller, repeat_diagonal(call, args.diagonal));
    }
    return rocsparse_status_success;
}
