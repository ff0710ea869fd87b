#include "precond/object/cpu/plan.h"

#include "common/host_array.h"
#include "precond/object/cpu/sweep_steps.h"
#include "schedule/cpu/chain.h"
#include "schedule/cpu/task_runner.h"

// Two sweeps with values of this size stay in a core's second cache, where prefetching only costs
// time.
enum { CACHED_BYTES = 1 << 18 };

// A CPU has so few cores that the levels of a large mesh keep them busy as they are.
bt_iteration_model *const bt_predict_iteration = NULL;

// What the sweeps take of the cost of their rows. It grows as the factors outgrow the caches.
static double cost_scale(const bt_apply_spec *spec)
{
    const double bytes = (double)spec->factors[0].pattern.entries * spec->block_dim *
                         spec->block_dim * (double)bt_type_bytes(spec->type);
    return (bt_is_complex(spec->type) ? 2 : 1) * (0.4 + (0.6 * bytes / (bytes + 8e6)));
}

// Each entry of a block costs about what a scalar one does. Half of the diagonal block counts.
static rocsparse_status cost_block_rows(int dim, bt_arena *arena, bt_cpu_graph *graph)
{
    float *costs = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(costs, graph->rows)));
    for (int64_t row = 0; row < graph->rows; row++) {
        const float blocks = (float)(graph->ends[row] - graph->starts[row]) + 0.5F;
        costs[row] = BT_COST_ROW + (blocks * (float)dim * (float)dim);
    }
    graph->costs = costs;
    return rocsparse_status_success;
}

static rocsparse_status make_sweep(bt_arena *arena, bt_apply_plan *plan, int which,
                                   bt_cpu_schedule *schedule)
{
    const bt_apply_spec *spec = &plan->spec;
    const size_t value_bytes = bt_type_bytes(spec->type);
    bt_sweep *sweep = &plan->sweeps[which];
    *sweep = (bt_sweep){.factor = spec->factors[which], .dim = spec->block_dim};
    bt_factor_graph found;
    BT_TRY(bt_find_factor_graph(&sweep->factor, arena, &found));
    bt_cpu_graph *graph = &found.graph;
    graph->scale = graph->heaviest_scale = cost_scale(spec);
    graph->has_packed_rows = true;
    while ((value_bytes * sweep->dim) << (graph->cache_line_log2 + 1) <= BT_CACHE_LINE) {
        graph->cache_line_log2++;
    }
    if (sweep->dim > 1) {
        BT_TRY(cost_block_rows(sweep->dim, arena, graph));
    }
    plan->levels += graph->levels * sweep->dim;
    BT_TRY(bt_cpu_schedule_create(graph, &arena->queue->options, schedule));
    BT_TRY(bt_pack_sweep(&found, schedule, arena, &plan->memory, sweep));
    const int64_t values = bt_sweep_values(sweep, graph->rows, graph->starts[graph->rows]);
    sweep->prefetches = values * value_bytes > CACHED_BYTES || schedule->lists.count > 0;
    return BT_TAKE(&plan->memory,
                   {(void *)&sweep->values, (values * value_bytes) + BT_SWEEP_BYTES_AHEAD});
}

static rocsparse_status make_sweeps(const bt_queue *queue, bt_apply_plan *plan,
                                    bt_cpu_schedule schedules[2])
{
    for (int which = 0; which < plan->spec.count; which++) {
        bt_arena arena;
        BT_TRY(bt_arena_open(queue, &arena));
        BT_TRY(bt_arena_close(&arena, make_sweep(&arena, plan, which, &schedules[which])));
    }
    return bt_chain_schedules(&schedules[0], plan->spec.count > 1 ? &schedules[1] : NULL,
                              &plan->schedule);
}

// Solving in z spares a vector's traffic. That needs z to be numbered like the factors, and in
// place it must not overwrite an input that a large block has yet to read.
static rocsparse_status take_vectors(bt_apply_plan *plan)
{
    const bt_apply_spec *spec = &plan->spec;
    const int64_t rows = (int64_t)spec->factors[0].pattern.rows * spec->block_dim;
    if (spec->input_rows != NULL) {
        BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(plan->sweeps[0].inputs, rows)));
    }
    if (spec->output_rows != NULL ||
        (spec->input_rows != NULL && spec->block_dim > BT_MOST_HELD_ROWS)) {
        BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(plan->sweeps[spec->count - 1].outputs, rows),
                       {(void *)&plan->x, rows * bt_type_bytes(spec->type)}));
    }
    return rocsparse_status_success;
}

static rocsparse_status set_up(const bt_queue *queue, bt_apply_plan *plan)
{
    bt_cpu_schedule schedules[2] = {0};
    const rocsparse_status status = make_sweeps(queue, plan, schedules);
    bt_cpu_schedule_free(&schedules[0]);
    bt_cpu_schedule_free(&schedules[1]);
    BT_TRY(status);
    BT_TRY(take_vectors(plan));
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(plan->record, 1),
                   {(void *)&plan->scratch, bt_task_runner_bytes(plan->schedule.lists.count)}));
    return bt_apply_refresh(queue, plan);
}

rocsparse_status bt_apply_create(const bt_queue *queue, const bt_apply_spec *spec,
                                 bt_apply_plan **plan)
{
    bt_apply_plan *made = bt_array_new(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    made->spec = *spec;
    const rocsparse_status status = set_up(queue, made);
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_apply_destroy(made);
    }
    return status;
}

rocsparse_status bt_apply_describe(const bt_queue *queue, const bt_apply_plan *plan,
                                   bt_apply_facts *facts)
{
    bt_path path;
    BT_TRY(bt_copy_to_host(queue, &path, &plan->record->path, sizeof path));
    *facts = (bt_apply_facts){
        .kernel = path.kernel == BT_KERNEL_PACKED_THREADS ? "packed threads" : "packed loop",
        .fallback = path.fallback == BT_FALLBACK_NO_THREADS ? "no threads can be had" : NULL,
        .levels = plan->levels,
        .steps = plan->levels,
        .bytes = plan->memory.device_bytes + plan->schedule.lists.bytes,
    };
    return rocsparse_status_success;
}

void bt_apply_destroy(bt_apply_plan *plan)
{
    if (plan != NULL) {
        bt_cpu_schedule_free(&plan->schedule);
        bt_arena_free(&plan->memory);
        free(plan);
    }
}
