// csritilu0, which reaches the fixed point of its iteration in one step, by csrilu0's kernels. It
// has no object to keep a plan in, and nothing tells it when the buffer is freed, so each compute
// makes a plan and drops it.
#include "api/blocking.h"
#include "api/call.h"
#include "api/csr_arguments.h"
#include "api/iterative/history.h"
#include "api/scalar.h"
#include "conversion/inspect.h"

#include <rocsparse/rocsparse.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    NORM_OPTIONS = rocsparse_itilu0_option_compute_nrm_correction |
                   rocsparse_itilu0_option_compute_nrm_residual
};

// What every stage takes.
typedef struct {
    const char *caller;
    rocsparse_handle handle;
    rocsparse_itilu0_alg alg;
    rocsparse_int option;
    bt_pattern pattern;
    rocsparse_index_base base;
} request;

#define REQUEST                                                                                    \
    ((request){__func__, handle, alg, option, bt_csr_pattern(m, m, nnz, row_ptr, col_ind), base})

// Completes the pattern.
static rocsparse_status check_request(request *given, rocsparse_int nmaxiter)
{
    const char *caller = given->caller;
    BT_TRY(bt_check_handle(caller, given->handle));
    BT_TRY(bt_check_itilu0_alg(caller, given->alg));
    BT_TRY(bt_check(given->option >= 0, rocsparse_status_invalid_value, caller, "option",
                    "is negative"));
    BT_TRY(
        bt_check(nmaxiter >= 0, rocsparse_status_invalid_value, caller, "nmaxiter", "is negative"));
    BT_TRY(bt_check_csr(caller, &bt_plain_names, &given->pattern));
    BT_TRY(bt_check_base(caller, "base", given->base));
    given->pattern.base = (int)given->base;
    return bt_check(given->pattern.rows == 0 || given->pattern.entries > 0,
                    rocsparse_status_zero_pivot, caller, "nnz", "is 0, so every pivot is missing");
}

static rocsparse_status check_datatype(const char *caller, rocsparse_datatype datatype)
{
    bt_type type = BT_FLOAT;
    BT_TRY(bt_check_datatype(caller, "datatype", datatype));
    return bt_type_of_datatype(caller, "datatype", datatype, &type);
}

rocsparse_status rocsparse_csritilu0_buffer_size(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int nmaxiter,
    rocsparse_int m, rocsparse_int nnz, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_datatype datatype, size_t *buffer_size)
{
    BT_TRY(check_request(&REQUEST, nmaxiter));
    BT_TRY(check_datatype(__func__, datatype));
    BT_NEED(buffer_size);
    *buffer_size = m > 0 ? BT_HISTORY_BYTES : 0;
    return rocsparse_status_success;
}

static rocsparse_status refuse_lacking_diagonal(const bt_pattern *pattern, uint32_t row)
{
    return row == BT_NO_PIVOT ? rocsparse_status_success
                              : bt_fail(rocsparse_status_zero_pivot,
                                        "col_ind lacks the diagonal entry of row %" PRId64,
                                        (int64_t)row + pattern->base);
}

// Checks the pattern, and starts a history without steps.
static rocsparse_status prepare(bt_arena *arena, const request *given, void *buffer)
{
    uint32_t lacking = BT_NO_PIVOT;
    BT_TRY(bt_require_sorted_rows(arena, &given->pattern, &lacking));
    BT_TRY(refuse_lacking_diagonal(&given->pattern, lacking));
    return bt_write_history(arena->queue, buffer, (bt_history){.option = given->option});
}

rocsparse_status rocsparse_csritilu0_preprocess(
    rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int nmaxiter,
    rocsparse_int m, rocsparse_int nnz, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,
    rocsparse_index_base base, rocsparse_datatype datatype, size_t buffer_size, void *buffer)
{
    request given = REQUEST;
    BT_TRY(check_request(&given, nmaxiter));
    BT_TRY(check_datatype(__func__, datatype));
    if (m == 0) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_history_buffer(__func__, buffer_size, buffer));
    bt_arena arena;
    BT_TRY(bt_open_for(__func__, handle, &arena));
    return bt_close_for(__func__, &arena, bt_blame(__func__, prepare(&arena, &given, buffer)));
}

// The rest of a compute call.
typedef struct {
    rocsparse_int *nmaxiter;
    rocsparse_int nfreeiter;
    double tol;
    bt_values val;
    void *ilu0;
    size_t buffer_size;
    void *buffer;
} computation;

static rocsparse_status factorize(bt_arena *arena, const bt_call *call, const void *val)
{
    const char *caller = call->caller;
    const bt_matrix *factors = &call->matrix;
    const size_t value_bytes = factors->pattern.entries * bt_type_bytes(factors->values.type);
    size_t bytes = 0;
    char *scratch = NULL;
    BT_TRY(bt_call_analyse(call, (bt_lenders){0}));
    BT_TRY(bt_call_scratch_bytes(call, &bytes));
    BT_TRY(bt_blame(caller, BT_TAKE(arena, BT_ARRAY(scratch, bytes))));
    BT_TRY(
        bt_blame(caller, bt_copy_on_device(arena->queue, factors->values.data, val, value_bytes)));
    BT_TRY(bt_call_factor(
        call,
        (bt_factor_args){.kind = BT_ILU0, .near_tolerance.type = BT_DOUBLE, .scratch = scratch}));
    bt_call_record record;
    BT_TRY(bt_blame(caller, bt_copy_to_host(arena->queue, &record,
                                            call->store->pivots.latest.records, sizeof record)));
    bt_note_call(&call->handle->last_call, (bt_kernel_kind)record.path.kernel); // the store goes
    return bt_zero_pivot_status(
        caller, record.zero == BT_NO_PIVOT ? -1 : (int64_t)record.zero + factors->pattern.base);
}

static void print_step(const bt_history *history)
{
    (void)printf("csritilu0: step 1 is exact");
    if (history->option & NORM_OPTIONS) {
        (void)printf(", correction %.3e, residual %.3e", history->norms.correction,
                     history->norms.residual);
    }
    (void)printf("\n");
}

static rocsparse_status record_step(bt_arena *arena, const request *given, const computation *rest)
{
    bt_history history = {.option = given->option, .steps = 1};
    if (given->option & NORM_OPTIONS) {
        BT_TRY(bt_measure_factors(arena, &given->pattern, &rest->val, rest->ilu0, &history.norms));
    }
    if (given->option & rocsparse_itilu0_option_verbose) {
        print_step(&history);
    }
    BT_TRY(bt_write_history(arena->queue, rest->buffer, history));
    return isfinite(history.norms.residual)
               ? rocsparse_status_success
               : bt_fail(rocsparse_status_zero_pivot, "val or ilu0 has a value that is not finite");
}

static rocsparse_status compute_in(bt_arena *arena, const request *given, const computation *rest)
{
    BT_TRY(bt_blame(given->caller, prepare(arena, given, rest->buffer)));
    if (*rest->nmaxiter == 0) {
        bt_note_call(&given->handle->last_call, BT_KERNEL_NONE);
        return rocsparse_status_success;
    }
    bt_store store = {0};
    const bt_call call = {.caller = given->caller,
                          .handle = given->handle,
                          .store = &store,
                          .plan_kind = BT_ILU_PLAN,
                          .matrix = {.pattern = given->pattern,
                                     .values = bt_scalar_values(rest->ilu0, rest->val.type)},
                          .columns = 1,
                          .batch = 1};
    const rocsparse_status status = factorize(arena, &call, rest->val.data);
    bt_store_clear(&store);
    BT_TRY(status);
    BT_TRY(bt_blame(given->caller, record_step(arena, given, rest)));
    *rest->nmaxiter = 1;
    return rocsparse_status_success;
}

static rocsparse_status compute(request given, const computation *rest)
{
    const char *caller = given.caller;
    BT_TRY(bt_check_handle(caller, given.handle));
    BT_TRY(bt_check_pointer(caller, "nmaxiter", rest->nmaxiter));
    BT_TRY(bt_check_size(caller, "nfreeiter", rest->nfreeiter));
    BT_TRY(bt_check(rest->tol >= 0, rocsparse_status_invalid_value, caller, "tol",
                    "is negative or NaN"));
    BT_TRY(check_request(&given, *rest->nmaxiter));
    if (given.pattern.rows == 0) {
        bt_note_call(&given.handle->last_call, BT_KERNEL_NONE);
        *rest->nmaxiter = 0;
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_pointer(caller, "val", rest->val.data));
    BT_TRY(bt_check_pointer(caller, "ilu0", rest->ilu0));
    BT_TRY(bt_check(rest->ilu0 != rest->val.data, rocsparse_status_invalid_pointer, caller, "ilu0",
                    "is val, which must be kept"));
    BT_TRY(bt_check_history_buffer(caller, rest->buffer_size, rest->buffer));
    bt_arena arena;
    BT_TRY(bt_open_for(caller, given.handle, &arena));
    return bt_close_for(caller, &arena, compute_in(&arena, &given, rest));
}

// Further arguments are the parameters for the counts.
#define DEFINE_WITH_COUNTS(function, X, free_sweeps, ...)                                          \
    rocsparse_status function(                                                                     \
        rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, __VA_ARGS__,      \
        bt_real_##X tol, rocsparse_int m, rocsparse_int nnz, const rocsparse_int *row_ptr,         \
        const rocsparse_int *col_ind, const bt_value_##X *val, bt_value_##X *ilu0,                 \
        rocsparse_index_base base, size_t buffer_size, void *buffer)                               \
    {                                                                                              \
        return compute(REQUEST, &(computation){nmaxiter, free_sweeps, tol,                         \
                                               bt_scalar_values(val, BT_TYPE_OF(X)), ilu0,         \
                                               buffer_size, buffer});                              \
    }

#define DEFINE_COMPUTE(function, X) DEFINE_WITH_COUNTS(function, X, 0, rocsparse_int *nmaxiter)
#define DEFINE_COMPUTE_EX(function, X)                                                             \
    DEFINE_WITH_COUNTS(function, X, nfreeiter, rocsparse_int *nmaxiter, rocsparse_int nfreeiter)

DEFINE_COMPUTE(rocsparse_scsritilu0_compute, s)
DEFINE_COMPUTE(rocsparse_dcsritilu0_compute, d)
DEFINE_COMPUTE(rocsparse_ccsritilu0_compute, c)
DEFINE_COMPUTE(rocsparse_zcsritilu0_compute, z)
DEFINE_COMPUTE_EX(rocsparse_scsritilu0_compute_ex, s)
DEFINE_COMPUTE_EX(rocsparse_dcsritilu0_compute_ex, d)
DEFINE_COMPUTE_EX(rocsparse_ccsritilu0_compute_ex, c)
DEFINE_COMPUTE_EX(rocsparse_zcsritilu0_compute_ex, z)
