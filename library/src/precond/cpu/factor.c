#include "common/cpu/number.h"
#include "precond/cpu/factor_steps.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/task_runner.h"

size_t bt_factor_scratch_bytes(const bt_shape *shape)
{
    return bt_task_runner_bytes(shape->rows);
}

static void run_factor(const void *arguments)
{
    bt_cpu_factorization factorization = *(const bt_cpu_factorization *)arguments;
    bt_factor_args *args = &factorization.args;
    args->near_tolerance = bt_scalar_fetch(args->near_tolerance);
    if (args->boost) {
        args->boost_tolerance = bt_scalar_fetch(args->boost_tolerance);
        args->boost_value = bt_scalar_fetch(args->boost_value);
    }
    const bt_type type = args->values.type;
    bt_dispatch(&(bt_work){
        .schedule = &factorization.plan->schedule,
        .do_rows = args->kind == BT_ILU0 ? BT_INSTANCE_FOR(bt_factor_ilu0_rows, type)
                                         : BT_INSTANCE_FOR(bt_factor_hermitian_rows, type),
        .context = &factorization,
        .batch_items = args->batch,
        .scale = type == BT_FLOAT || type == BT_DOUBLE ? 1 : 2,
        .scratch = args->scratch,
        .records = args->records,
        .instances = args->batch,
        .missing_diagonal = factorization.plan->missing_diagonal,
    });
}

rocsparse_status bt_factor(const bt_queue *queue, const bt_factor_plan *plan,
                           const bt_factor_args *args)
{
    const bt_cpu_factorization factorization = {plan, *args};
    return bt_submit(queue->stream, run_factor, &factorization, sizeof factorization);
}
