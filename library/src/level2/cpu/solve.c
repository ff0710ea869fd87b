#include "common/cpu/number.h"
#include "level2/cpu/solve_steps.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/task_runner.h"

size_t bt_solve_scratch_bytes(const bt_shape *shape)
{
    return bt_task_runner_bytes(shape->rows);
}

// What a batch item costs, as a multiple of a real scalar solve. Half of that solve's time goes to
// indices, and only the other half grows with the arithmetic.
static double cost_scale(const bt_solve_args *args)
{
    const bt_values *values = &args->values;
    const double columns = (double)args->columns / (double)bt_column_groups(args);
    const double arithmetic = columns * values->block_dim * (bt_is_complex(values->type) ? 3 : 1);
    if (args->mode != BT_SOLVE_TRIANGLE) {
        return arithmetic / 4;
    }
    return (1 + (arithmetic * values->block_dim)) / 2;
}

static bool uses_packed_rows(const bt_cpu_solve *solve)
{
    return solve->args.mode == BT_SOLVE_TRIANGLE && solve->plan->packed_for_loop.segments != NULL &&
           bt_is_plain_vector(solve);
}

static bt_row_function *row_function_for(const bt_cpu_solve *solve)
{
    const bt_type type = solve->args.values.type;
    if (solve->args.mode != BT_SOLVE_TRIANGLE) {
        return BT_INSTANCE_FOR(bt_solve_diagonal_rows, type);
    }
    return uses_packed_rows(solve) ? BT_INSTANCE_FOR(bt_solve_packed_rows, type)
                                   : BT_INSTANCE_FOR(bt_solve_triangle_rows, type);
}

static void run_solve(const void *arguments)
{
    bt_cpu_solve fetched = *(const bt_cpu_solve *)arguments;
    fetched.args.alpha = bt_scalar_fetch(fetched.args.alpha);
    const bt_cpu_solve *solve = &fetched;
    const bt_solve_args *args = &solve->args;
    const bool triangle = args->mode == BT_SOLVE_TRIANGLE;
    bt_dispatch(&(bt_work){
        .schedule = &solve->plan->schedule,
        .do_rows = row_function_for(solve),
        .context = solve,
        .batch_items = args->batch * bt_column_groups(args),
        .scale = cost_scale(args) * (uses_packed_rows(solve) ? solve->plan->schedule.scale : 1),
        .independent_rows = !triangle,
        .packed = uses_packed_rows(solve),
        .scratch = args->scratch,
        .records = args->records,
        .instances = args->batch,
        .missing_diagonal =
            triangle && args->unit_diagonal ? BT_NO_PIVOT : solve->plan->facts.missing_diagonal,
    });
}

rocsparse_status bt_solve(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args)
{
    const bt_cpu_solve solve = {plan, *args};
    return bt_submit(queue->stream, run_solve, &solve, sizeof solve);
}
