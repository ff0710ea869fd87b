#include "plan.h"

#include "api/handle.h"
#include "runtime/pattern_copy.h"

#include <stdlib.h>

static rocsparse_status fill(bt_kept_plan *plan, bt_call call)
{
    const bt_queue *queue = &call.handle->queue;
    const bt_pattern *given = &call.matrix.pattern;
    call.store = &plan->store;
    BT_TRY(bt_call_analyse(&call, (bt_lenders){0}));
    BT_TRY(bt_runtime_status(hipEventCreateWithFlags(&plan->last_use, hipEventDisableTiming),
                             "creating an event"));

    // In one allocation, since each takes as long as a solve.
    char *major = NULL;
    char *minor = NULL;
    char *scratch = NULL;
    BT_TRY(bt_call_scratch_bytes(&call, &plan->scratch.bytes));
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(major, bt_major_bytes(given)),
                   BT_ARRAY(minor, bt_minor_bytes(given)), BT_ARRAY(scratch, plan->scratch.bytes)));
    plan->scratch.data = scratch;
    plan->pattern = *given;
    plan->pattern.major.data = major;
    plan->pattern.minor.data = minor;
    BT_TRY(bt_copy_on_device(queue, major, given->major.data, bt_major_bytes(given)));
    BT_TRY(bt_copy_on_device(queue, minor, given->minor.data, bt_minor_bytes(given)));
    return bt_synchronize(queue); // the copy may be fetched on any stream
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
    bt_pattern_free(&plan->host_pattern);
    if (plan->last_use != NULL) {
        (void)bt_runtime_status(hipEventDestroy(plan->last_use), "destroying an event");
    }
    free(plan);
}

size_t bt_kept_plan_bytes(const bt_kept_plan *plan)
{
    const bt_stored_plan *stored = plan->store.plans[plan->kind];
    return plan->memory.device_bytes + bt_index_bytes(&plan->pattern) +
           (stored->factor != NULL ? bt_factor_plan_bytes(stored->factor)
                                   : bt_plan_bytes(stored->solve));
}

bool bt_kept_plan_resembles(const bt_kept_plan *plan, const bt_call *call)
{
    const bt_pattern *kept = &plan->pattern;
    const bt_pattern *given = &call->matrix.pattern;
    return plan->kind == call->plan_kind && plan->block_dim == call->matrix.values.block_dim &&
           kept->format == given->format && kept->rows == given->rows &&
           kept->entries == given->entries && kept->base == given->base &&
           kept->major.wide == given->major.wide && kept->minor.wide == given->minor.wide;
}

bool bt_stores_diagonal(const bt_kept_plan *plan)
{
    return bt_stored_plan_missing_diagonal(plan->store.plans[plan->kind]) == BT_NO_PIVOT;
}

rocsparse_status bt_kept_plan_fetch_pattern(bt_kept_plan *plan, const bt_queue *queue)
{
    if (plan->host_pattern.rows > 0) {
        return rocsparse_status_success;
    }
    const rocsparse_status status = bt_pattern_fetch(queue, &plan->pattern, &plan->host_pattern);
    if (status != rocsparse_status_success) {
        bt_pattern_free(&plan->host_pattern);
    }
    return status;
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
