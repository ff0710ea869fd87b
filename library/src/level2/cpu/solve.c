#include "level2/cpu/solve_sweeps.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/relay.h"

size_t bt_solve_scratch_bytes(const bt_shape *shape)
{
    return bt_relay_scratch_bytes(shape->rows);
}

// Of one job to a real scalar solve, half of whose time goes to indices and not to arithmetic.
static double cost_scale(const bt_solve_args *args)
{
    const bt_values *values = &args->values;
    const bool is_complex = values->type == BT_FLOAT_COMPLEX || values->type == BT_DOUBLE_COMPLEX;
    const double columns = (double)args->columns / (double)bt_column_groups(args);
    const double arithmetic = columns * values->block_dim * (is_complex ? 3 : 1);
    if (args->mode != BT_SOLVE_TRIANGLE) {
        return arithmetic / 4;
    }
    return (1 + (arithmetic * values->block_dim)) / 2;
}

static bool follows_route(const bt_solve_call *call)
{
    return call->args.mode == BT_SOLVE_TRIANGLE && call->plan->whole_route.legs != NULL &&
           bt_is_plain_vector(call);
}

static bt_sweep *sweep_for(const bt_solve_call *call)
{
    const bt_type type = call->args.values.type;
    if (call->args.mode != BT_SOLVE_TRIANGLE) {
        return BT_SELECT_TYPED(bt_sweep_diagonal, type);
    }
    return follows_route(call) ? BT_SELECT_TYPED(bt_sweep_route, type)
                               : BT_SELECT_TYPED(bt_sweep_triangle, type);
}

static void run_solve(const void *arguments)
{
    const bt_solve_call *call = arguments;
    const bt_solve_args *args = &call->args;
    const bool triangle = args->mode == BT_SOLVE_TRIANGLE;
    bt_team_run(&(bt_work){
        .schedule = &call->plan->schedule,
        .sweep = sweep_for(call),
        .context = call,
        .jobs = args->batch * bt_column_groups(args),
        .scale = cost_scale(args) * (follows_route(call) ? call->plan->schedule.scale : 1),
        .independent_rows = !triangle,
        .packed = follows_route(call),
        .scratch = args->scratch,
        .records = args->records,
        .instances = args->batch,
        .missing_diagonal =
            triangle && args->unit_diagonal ? BT_NO_PIVOT : call->plan->facts.missing_diagonal,
    });
}

rocsparse_status bt_solve(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args)
{
    const bt_solve_call call = {plan, *args};
    return bt_submit(queue->stream, run_solve, &call, sizeof call);
}
