#include "plan.h"

#include "api/handle.h"

#include <stdlib.h>

static rocsparse_status fill(bt_kept_plan *plan, bt_call call)
{
    call.store = &plan->store;
    BT_TRY(bt_call_analyse(&call, (bt_lenders){0}));
    BT_TRY(bt_runtime_status(hipEventCreateWithFlags(&plan->last_use, hipEventDisableTiming),
                             "creating an event"));
    BT_TRY(bt_arena_open_for_plan(&call.handle->queue, &plan->memory));
    BT_TRY(bt_make_scratch(plan, &call, 0));
    return bt_keep_pattern(&call.handle->queue, &call.matrix.pattern, &plan->copy);
}

rocsparse_status bt_kept_plan_create(const bt_call *call, bt_kept_plan **plan)
{
    bt_kept_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    made->kind = call->plan_kind;
    made->block_dim = call->matrix.values.block_dim;
    const rocsparse_status status = fill(made, *call);
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_kept_plan_destroy(made);
    }
    return status;
}

void bt_kept_plan_destroy(bt_kept_plan *plan)
{
    if (plan == NULL) {
        return;
    }
    bt_store_clear(&plan->store);
    bt_arena_free(&plan->memory);
    bt_kept_pattern_free(&plan->copy);
    if (plan->last_use != NULL) {
        (void)bt_runtime_status(hipEventDestroy(plan->last_use), "destroying an event");
    }
    free(plan);
}

size_t bt_kept_plan_bytes(const bt_kept_plan *plan)
{
    const bt_stored_plan *stored = plan->store.plans[plan->kind];
    return plan->memory.device_bytes + plan->copy.memory.device_bytes +
           (stored->factor != NULL ? bt_factor_plan_bytes(stored->factor)
                                   : bt_plan_bytes(stored->solve));
}

// The next user's first call may go into a graph, which cannot wait for the last user's.
bool bt_kept_plan_serves(const bt_kept_plan *plan, const bt_call *call)
{
    const bt_queue *queue = &call->handle->queue;
    const bt_pattern *given = &call->matrix.pattern;
    bool is_same = false;
    return plan->kind == call->plan_kind && plan->block_dim == call->matrix.values.block_dim &&
           bt_patterns_resemble(&plan->copy.pattern, given) &&
           bt_runtime_status(hipStreamWaitEvent(queue->stream, plan->last_use, 0),
                             "waiting for an event") == rocsparse_status_success &&
           bt_recognize_pattern(queue, &plan->copy, given, &is_same) == rocsparse_status_success &&
           is_same;
}

bool bt_stores_diagonal(const bt_kept_plan *plan)
{
    return bt_stored_plan_missing_diagonal(plan->store.plans[plan->kind]) == BT_NO_PIVOT;
}

rocsparse_status bt_make_room(bt_kept_plan *plan, bt_room *room, size_t bytes)
{
    if (bytes <= room->bytes) {
        return rocsparse_status_success;
    }
    bytes = bytes > 2 * room->bytes ? bytes : 2 * room->bytes; // bounds what is outgrown
    char *data = NULL;
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(data, bytes)));
    *room = (bt_room){data, bytes};
    return rocsparse_status_success;
}

rocsparse_status bt_make_scratch(bt_kept_plan *plan, const bt_call *call, size_t extra)
{
    size_t bytes = 0;
    BT_TRY(bt_call_scratch_bytes(call, &bytes));
    return bt_make_room(plan, &plan->scratch, bytes + extra);
}
