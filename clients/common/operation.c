#include "common/operation.h"

#include "common/calls.h"
#include "common/progress.h"

static bool is_generic(const operation *op)
{
    return op->job.kind == JOB_ILDLT0;
}

static rocsparse_status call_library(operation *op, stage now)
{
    return is_generic(op) ? call_generic(op, now) : call_classic(op, now);
}

// The tools' matrices are valid, so what an analysis refuses is an environment variable. The
// library names it in its log, which is on only for this second try.
static rocsparse_status analyse_with_log(operation *op)
{
    clear_progress();
    rocsparse_enable_debug_arguments_verbose();
    const rocsparse_status status = call_library(op, STAGE_ANALYSIS);
    rocsparse_disable_debug_arguments_verbose();
    return status;
}

static bool call(operation *op, stage now, failure *why)
{
    static const char *const jobs[] = {"solve", "solve", "ILU0", "IC0", "ILDLT0"};
    static const char *const stages[] = {"buffer size", "analysis", "computation"};
    rocsparse_status status = call_library(op, now);
    if (now == STAGE_ANALYSIS && status == rocsparse_status_invalid_value) {
        status = analyse_with_log(op);
    }
    return library_succeeded(status, stages[now], why) ||
           FAIL(why, "%s %s", jobs[op->job.kind], why->text);
}

static rocsparse_status create_classic_descriptors(operation *op)
{
    const rocsparse_status status = rocsparse_create_mat_descr(&op->descr);
    if (status != rocsparse_status_success) {
        return status;
    }
    rocsparse_set_mat_fill_mode(op->descr, op->job.upper ? rocsparse_fill_mode_upper
                                                         : rocsparse_fill_mode_lower);
    rocsparse_set_mat_diag_type(op->descr, op->job.unit ? rocsparse_diag_type_unit
                                                        : rocsparse_diag_type_non_unit);
    return rocsparse_create_mat_info(&op->info);
}

bool operation_open(operation *op, const device *d, const job *work, failure *why)
{
    *op = (operation){.job = *work, .handle = d->handle};
    const rocsparse_status status =
        is_generic(op) ? create_generic_descriptors(op) : create_classic_descriptors(op);
    if (!library_succeeded(status, "creating descriptors", why) || !call(op, STAGE_SIZE, why)) {
        return false;
    }
    op->buffer_bytes += op->buffer_bytes == 0; // the generic calls refuse a buffer of no size
    op->buffer = device_allocate(op->buffer_bytes, why);
    return op->buffer != NULL;
}

void operation_close(operation *op)
{
    destroy_generic_descriptors(op);
    rocsparse_destroy_mat_info(op->info);
    rocsparse_destroy_mat_descr(op->descr);
    (void)hipFree(op->buffer);
    *op = (operation){0};
}

bool operation_analyse(operation *op, failure *why)
{
    return call(op, STAGE_ANALYSIS, why);
}

bool operation_run(operation *op, failure *why)
{
    return call(op, STAGE_RUN, why);
}
