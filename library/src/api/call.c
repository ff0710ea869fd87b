#include "api/call.h"

#include "api/check.h"
#include "api/handle.h"
#include "api/scalar.h"

#include <hip/hip_runtime_api.h>

#include <inttypes.h>

// Instances that share their values are factorized once.
static int64_t distinct_instances(const bt_job *job)
{
    return bt_is_factor_slot(job->slot) && job->matrix.values.batch_stride == 0 ? 1 : job->batch;
}

static bt_pivot_report report_of(const bt_job *job)
{
    return (bt_pivot_report){
        .instances = job->batch,
        .recorded = bt_job_is_empty(job) ? 0 : distinct_instances(job),
        .base = job->matrix.pattern.base,
        .counts_near = bt_is_factor_slot(job->slot) && !job->matrix.blocked,
    };
}

static rocsparse_status check_extent(const bt_job *job)
{
    BT_TRY(bt_check(job->matrix.pattern.rows <= INT32_MAX, rocsparse_status_invalid_size,
                    job->caller, "the matrix", "has 2^31 rows or more"));
    const double most_values = 0x1p54; // leaves room for a kilobyte each in 64 bits
    const double block_dim = job->matrix.values.block_dim;
    const double unknowns = (double)job->matrix.pattern.rows * block_dim * (double)job->columns;
    const double values = ((double)job->matrix.pattern.entries + 1) * block_dim * block_dim;
    return bt_check((unknowns + values) * (double)distinct_instances(job) < most_values,
                    rocsparse_status_invalid_size, job->caller, "the problem",
                    "is too large to address");
}

rocsparse_status bt_job_scratch_bytes(const bt_job *job, size_t *bytes)
{
    if (bt_job_is_empty(job)) {
        *bytes = 0;
        return rocsparse_status_success;
    }
    BT_TRY(check_extent(job));
    const bt_shape shape = {
        .type = job->matrix.values.type,
        .rows = job->matrix.pattern.rows,
        .entries = job->matrix.pattern.entries,
        .block_dim = job->matrix.values.block_dim,
        .columns = job->columns,
        .batch = distinct_instances(job),
    };
    *bytes = bt_is_factor_slot(job->slot) ? bt_factor_scratch_bytes(&shape)
                                          : bt_solve_scratch_bytes(&shape);
    return rocsparse_status_success;
}

// Elsewhere, a kernel would meet addresses that mean nothing to it.
static rocsparse_status check_device(const bt_job *job)
{
    BT_TRY(bt_blame(job->caller, bt_check_current_device(&job->handle->queue)));
    return bt_store_check_device(job->caller, job->store, job->handle->queue.device.id);
}

rocsparse_status bt_job_reserve(const bt_job *job)
{
    if (bt_job_is_empty(job) || job->store->slots[job->slot] == NULL) {
        return rocsparse_status_success;
    }
    BT_TRY(check_device(job));
    bt_call_record *records = NULL;
    return bt_blame(job->caller,
                    bt_pivot_log_reserve(&job->store->pivots, distinct_instances(job), &records));
}

static rocsparse_status analyse_into(bt_store *fresh, const bt_job *job, bt_lenders lenders)
{
    uint32_t missing = BT_NO_PIVOT;
    if (!bt_job_is_empty(job)) {
        bt_queue queue = job->handle->queue;
        BT_TRY(bt_read_thread_option(&queue.options));
        BT_TRY(bt_store_fill(fresh, job->store, &queue, &job->matrix, job->slot, lenders));
        if (bt_is_factor_slot(job->slot)) {
            missing = bt_plan_describe(fresh->slots[BT_SLOT_LOWER]->solve)->missing_diagonal;
        } else if (!job->matrix.unit_diagonal) {
            missing = bt_plan_describe(fresh->slots[job->slot]->solve)->missing_diagonal;
        }
    }
    BT_TRY(bt_pivot_log_start(&job->store->pivots, &job->handle->queue, report_of(job), missing));
    bt_store_adopt(job->store, fresh);
    return rocsparse_status_success;
}

rocsparse_status bt_job_analyse(const bt_job *job, bt_lenders lenders)
{
    BT_TRY(check_extent(job));
    BT_TRY(check_device(job));
    bt_store fresh = {0};
    const rocsparse_status status = analyse_into(&fresh, job, lenders);
    bt_store_clear(&fresh);
    return bt_blame(job->caller, status);
}

static rocsparse_status check_analysis(const bt_job *job)
{
    const bt_analysis *analysis = job->store->slots[job->slot];
    BT_TRY(bt_check(analysis != NULL, rocsparse_status_invalid_pointer, job->caller, "the analysis",
                    bt_is_factor_slot(job->slot)
                        ? "has not been run"
                        : "has not been run for this operation and fill mode"));
    if (!bt_analysis_fits(analysis, &job->matrix)) {
        return bt_refuse(
            rocsparse_status_invalid_size, job->caller,
            "the matrix differs in size or format from the analysed one, which had %" PRId64
            " rows, %" PRId64 " entries and block_dim %d",
            analysis->rows, analysis->entries, analysis->block_dim);
    }
    return check_extent(job);
}

// Once this has passed, the job may be launched. Gives NULL records for an empty one.
static rocsparse_status begin_run(const bt_job *job, bt_call_record **records)
{
    bt_pivot_report report = report_of(job);
    if (!bt_job_is_empty(job)) {
        BT_TRY(check_analysis(job));
        BT_TRY(check_device(job));
        bt_graph_hold *hold = &job->store->holds[job->slot];
        hold->captured = hold->captured || bt_is_captured(&job->handle->queue);
        BT_TRY(bt_blame(job->caller, bt_pivot_log_reserve(&job->store->pivots, report.recorded,
                                                          &report.records)));
        job->store->pivots.link->records = report.records;
        bt_note_recorded_call(&job->handle->last_call, &job->store->pivots);
    } else {
        bt_note_call(&job->handle->last_call, BT_KERNEL_NONE);
    }
    job->store->pivots.latest = report;
    *records = report.records;
    return rocsparse_status_success;
}

// In place, an element must be written where it was read, or it destroys another's input.
static bool layouts_clash(const bt_job *job, const bt_dense *x, const bt_dense *y)
{
    const bool one_row = job->matrix.pattern.rows == 1 && job->matrix.values.block_dim == 1;
    return x->data == y->data && ((!one_row && x->row_stride != y->row_stride) ||
                                  (job->columns > 1 && x->column_stride != y->column_stride) ||
                                  (job->batch > 1 && x->batch_stride != y->batch_stride));
}

rocsparse_status bt_job_solve(const bt_job *job, bt_solve_args args)
{
    BT_TRY(bt_check(bt_job_is_empty(job) || !layouts_clash(job, &args.x, &args.y),
                    rocsparse_status_not_implemented, job->caller, "the solution",
                    "overwrites the right-hand side in another layout"));
    BT_TRY(begin_run(job, &args.records));
    if (args.records == NULL) {
        return rocsparse_status_success;
    }
    args.values = job->matrix.values;
    args.unit_diagonal = job->matrix.unit_diagonal;
    args.columns = job->columns;
    args.batch = job->batch;
    return bt_blame(job->caller,
                    bt_solve(&job->handle->queue, job->store->slots[job->slot]->solve, &args));
}

// Gives every instance the D of the one that was factorized.
static rocsparse_status repeat_diagonal(const bt_job *job, char *diagonal)
{
    const bt_values *values = &job->matrix.values;
    const size_t bytes = (size_t)job->matrix.pattern.rows * (size_t)values->block_dim *
                         bt_type_bytes(bt_real_type(values->type));
    const size_t total = bytes * (size_t)job->batch;
    for (size_t done = bytes; done < total; done *= 2) {
        const size_t next = total - done < done ? total - done : done;
        BT_TRY(bt_runtime_status(hipMemcpyAsync(diagonal + done, diagonal, next,
                                                hipMemcpyDeviceToDevice, job->handle->queue.stream),
                                 "copying the diagonal"));
    }
    return rocsparse_status_success;
}

rocsparse_status bt_job_factor(const bt_job *job, bt_factor_args args)
{
    BT_TRY(begin_run(job, &args.records));
    if (args.records == NULL) {
        return rocsparse_status_success;
    }
    args.values = job->matrix.values;
    args.batch = distinct_instances(job);
    BT_TRY(bt_blame(job->caller,
                    bt_factor(&job->handle->queue, job->store->slots[job->slot]->factor, &args)));
    if (args.diagonal != NULL && args.batch < job->batch) {
        return bt_blame(job->caller, repeat_diagonal(job, args.diagonal));
    }
    return rocsparse_status_success;
}
