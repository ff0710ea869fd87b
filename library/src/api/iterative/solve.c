#include "api/iterative/solve.h"

#include "api/blocking.h"
#include "api/scalar.h"
#include "level2/jacobi.h"

// The sweeps' scratch comes first, and outlasts the exact solve, whose residual needs it.
static size_t sweep_bytes(const bt_call *call)
{
    return bt_jacobi_scratch_bytes(&call->matrix.pattern, call->matrix.values.type);
}

static rocsparse_status scratch_bytes(const bt_call *call, size_t *bytes)
{
    BT_TRY(bt_call_scratch_bytes(call, bytes));
    *bytes += sweep_bytes(call);
    return rocsparse_status_success;
}

rocsparse_status bt_iterative_buffer_size(const bt_call *call, size_t *bytes)
{
    if (bt_call_is_empty(call) || call->matrix.pattern.entries == 0) {
        *bytes = 0;
        return rocsparse_status_success;
    }
    // rocALUTION keeps one buffer for a matrix, and may go on to factorize in it.
    bt_call factorization = *call;
    factorization.plan_kind = BT_ILU_PLAN;
    size_t to_solve = 0;
    size_t to_factorize = 0;
    BT_TRY(scratch_bytes(call, &to_solve));
    BT_TRY(bt_call_scratch_bytes(&factorization, &to_factorize));
    *bytes = to_solve > to_factorize ? to_solve : to_factorize;
    return rocsparse_status_success;
}

// The call, with the kind of any plan that the store has. All of them are of one pattern.
static bt_call with_any_plan(bt_call call)
{
    for (int kind = 0; kind < BT_PLAN_KIND_COUNT; kind++) {
        if (call.store->plans[kind] != NULL) {
            call.plan_kind = (bt_plan_kind)kind;
        }
    }
    return call;
}

rocsparse_status bt_iterative_analyse(const bt_call *call, rocsparse_analysis_policy policy)
{
    const bt_stored_plan *earlier = call->store->plans[with_any_plan(*call).plan_kind];
    const bool keeps = policy == rocsparse_analysis_policy_reuse && earlier != NULL &&
                       bt_stored_plan_fits(earlier, &call->matrix);
    BT_TRY(bt_call_analyse(call, (bt_lenders){call->store, keeps ? 1 : 0}));
    if (!keeps) {
        bt_store_keep_only(call->store, call->plan_kind);
    }
    return rocsparse_status_success;
}

static rocsparse_status make_sweeps(const bt_queue *queue, const bt_jacobi_work *work,
                                    const bt_iteration *iteration)
{
    for (rocsparse_int step = 0; step < *iteration->nmaxiter; step++) {
        for (rocsparse_int sweep = 0; sweep < iteration->nfreeiter; sweep++) {
            BT_TRY(bt_jacobi_sweep(queue, work));
        }
        if (iteration->history == NULL) {
            BT_TRY(bt_jacobi_sweep(queue, work));
        } else {
            double norm = 0;
            BT_TRY(bt_jacobi_residual(queue, work, true, &norm));
            bt_store_real(iteration->history, work->system.values.type, step, norm);
        }
    }
    return rocsparse_status_success;
}

// The exact solve is step 0, and step 1 tests its result. The count is 1 even if the first guess
// would have passed, since callers hand it on as the limit of their next solve.
static rocsparse_status solve_exactly(const bt_call *call, const bt_jacobi_work *work,
                                      const bt_iteration *iteration, char *scratch)
{
    const bt_queue *queue = &call->handle->queue;
    const bt_jacobi_system *system = &work->system;
    const bt_type type = system->values.type;
    double before = 0;
    double after = 0;
    if (call->store->plans[call->plan_kind] == NULL) {
        BT_TRY(bt_call_analyse(call, (bt_lenders){0}));
    }
    if (iteration->history != NULL) {
        BT_TRY(bt_blame(call->caller, bt_jacobi_residual(queue, work, false, &before)));
    }
    BT_TRY(bt_call_solve(call, (bt_solve_args){.conjugate_values = system->conjugate,
                                               .alpha = system->alpha,
                                               .x = {.data = (void *)system->x, .row_stride = 1},
                                               .y = {.data = system->y, .row_stride = 1},
                                               .scratch = scratch + sweep_bytes(call)}));
    BT_TRY(bt_blame(call->caller, bt_jacobi_residual(queue, work, false, &after)));
    const bool converged =
        after <= bt_scalar_at(iteration->tol, bt_real_type(type), rocsparse_pointer_mode_host).real;
    const rocsparse_int limit = *iteration->nmaxiter;
    const rocsparse_int steps = converged && limit > 1 ? 2 : limit;
    for (rocsparse_int step = 0; iteration->history != NULL && step < steps; step++) {
        bt_store_real(iteration->history, type, step, step == 0 ? before : after);
    }
    *iteration->nmaxiter = converged ? 1 : limit;
    return rocsparse_status_success;
}

// A device's alpha is read once, since it may lie in y.
static rocsparse_status fetch_alpha(const bt_call *call, const void *address, bt_scalar *alpha)
{
    const bt_type type = call->matrix.values.type;
    double copy[2];
    if (call->handle->pointer_mode == rocsparse_pointer_mode_device) {
        BT_TRY(bt_copy_to_host(&call->handle->queue, copy, address, bt_type_bytes(type)));
        address = copy;
    }
    *alpha = bt_scalar_at(address, type, rocsparse_pointer_mode_host);
    return rocsparse_status_success;
}

static rocsparse_status solve_in(bt_arena *arena, const bt_call *call,
                                 const bt_iteration *iteration,
                                 const bt_iterative_operands *operands)
{
    const bt_queue *queue = arena->queue;
    bt_jacobi_system system = {
        .pattern = call->matrix.pattern,
        .values = call->matrix.values,
        .triangle = {call->matrix.upper, operands->trans != rocsparse_operation_none},
        .conjugate = operands->trans == rocsparse_operation_conjugate_transpose,
        .unit_diagonal = call->matrix.unit_diagonal,
        .x = operands->x,
        .y = operands->y};
    char *scratch = operands->buffer;
    if (system.pattern.entries == 0) {
        size_t bytes = 0;
        BT_TRY(scratch_bytes(call, &bytes));
        BT_TRY(bt_blame(call->caller, BT_TAKE(arena, BT_ARRAY(scratch, bytes))));
    }
    bt_jacobi_work work;
    uint32_t bad_pivot = BT_NO_PIVOT;
    BT_TRY(bt_blame(call->caller, fetch_alpha(call, operands->alpha, &system.alpha)));
    BT_TRY(bt_blame(call->caller, bt_jacobi_begin(queue, &system, scratch, &work, &bad_pivot)));
    const bool computes = bad_pivot == BT_NO_PIVOT && *iteration->nmaxiter > 0;
    if (computes && iteration->tol != NULL) {
        return solve_exactly(call, &work, iteration, scratch);
    }
    BT_TRY(bt_blame(call->caller, bt_pivot_log_start(&call->store->pivots, queue,
                                                     bt_call_pivot_result(call), bad_pivot)));
    if (!computes) {
        bt_note_call(&call->handle->last_call, BT_KERNEL_NONE);
        return rocsparse_status_success;
    }
    bt_note_call(&call->handle->last_call,
                 system.triangle.transposed ? BT_KERNEL_SCATTER : BT_KERNEL_GATHER);
    return bt_blame(call->caller, make_sweeps(queue, &work, iteration));
}

rocsparse_status bt_iterative_solve(const bt_call *call, const bt_iteration *iteration,
                                    const bt_iterative_operands *operands)
{
    const char *caller = call->caller;
    BT_TRY(bt_check_pointer(caller, "nmaxiter", iteration->nmaxiter));
    BT_TRY(bt_check_size(caller, "nmaxiter", *iteration->nmaxiter));
    if (bt_call_is_empty(call)) {
        bt_note_call(&call->handle->last_call, BT_KERNEL_NONE);
        return rocsparse_status_success;
    }
    BT_TRY(bt_check(operands->x != operands->y, rocsparse_status_invalid_pointer, caller, "y",
                    "is x, but it must hold the first guess"));
    const bt_call analysed = with_any_plan(*call);
    BT_TRY(bt_call_check_analysis(&analysed));
    BT_TRY(bt_call_check_device(call));
    bt_arena arena;
    BT_TRY(bt_open_for(caller, call->handle, &arena));
    return bt_close_for(caller, &arena, solve_in(&arena, call, iteration, operands));
}
