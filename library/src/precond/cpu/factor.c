#include "precond/cpu/factor_sweeps.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/relay.h"

size_t bt_factor_scratch_bytes(const bt_shape *shape)
{
    return bt_relay_scratch_bytes(shape->rows);
}

static void run_factor(const void *arguments)
{
    const bt_factor_call *call = arguments;
    const bt_factor_args *args = &call->args;
    const bt_type type = args->values.type;
    bt_team_run(&(bt_work){
        .schedule = &call->plan->schedule,
        .sweep = args->kind == BT_ILU0 ? BT_SELECT_TYPED(bt_sweep_ilu0, type)
                                       : BT_SELECT_TYPED(bt_sweep_hermitian, type),
        .context = call,
        .jobs = args->batch,
        .scale = type == BT_FLOAT || type == BT_DOUBLE ? 1 : 2,
        .scratch = args->scratch,
        .records = args->records,
        .instances = args->batch,
        .missing_diagonal = call->plan->missing_diagonal,
    });
}

rocsparse_status bt_factor(const bt_queue *queue, const bt_factor_plan *plan,
                           const bt_factor_args *args)
{
    const bt_factor_call call = {plan, *args};
    return bt_submit(queue->stream, run_factor, &call, sizeof call);
}
