#include "precond/gpu/bordered/plan.h"

#include "runtime/gpu/sort.h"

// With more triangles to an edge, their list would dwarf the matrix.
enum { MOST_TRIANGLES = 64 };

bool bt_bordered_is_possible(const bt_factor_rows *rows, const bt_triangle_facts *facts,
                             int block_dim)
{
    return block_dim > 1 && block_dim <= BT_LARGEST_BORDER_BLOCK &&
           facts->missing_diagonal == BT_NO_PIVOT && facts->entries < INT32_MAX &&
           (rows->hermitian || rows->mirrors != NULL);
}

bool bt_bordered_pays(const bt_triangle_facts *facts, const bt_updates *updates)
{
    return updates->lower_count <= INT32_MAX &&
           updates->lower_count <= MOST_TRIANGLES * facts->dependencies;
}

static int32_t shadow_blocks(const bt_device *device, const bt_updates *updates,
                             const bt_triangle_facts *facts, int block_dim)
{
    const bool has_parts = facts->longest_row > device->wave_size / block_dim;
    const int64_t edges = updates->lower_count > 0 || has_parts ? facts->dependencies : 0;
    return (int32_t)(facts->rows + (updates->rows.hermitian ? edges : 2 * edges));
}

rocsparse_status bt_plan_bordered(bt_arena *arena, const bt_updates *updates,
                                  const bt_triangle_facts *facts, int block_dim,
                                  bt_arena *plan_memory, bt_bordered_plan *plan)
{
    const bt_queue *queue = arena->queue;
    const bt_bordered_kernels kernels = bt_get_bordered_kernels();
    const int64_t rows = facts->rows;
    const int64_t edges = facts->dependencies;
    bt_bordered_analysis work = {
        .updates = *updates,
        .plan = {.levels = (int32_t)facts->levels,
                 .shadow_blocks = shadow_blocks(&queue->device, updates, facts, block_dim)},
        .side = block_dim,
        .may_use_shared_channel = queue->options.plan != BT_PLAN_SLICES,
    };
    bt_graph graph = {.node_count = (int32_t)rows,
                      .levels = (int32_t *)updates->rows.levels,
                      .level_count = facts->levels,
                      .term_count = edges};
    BT_TRY(BT_TAKE(arena, BT_ARRAY(graph.nodes, rows), BT_ARRAY(work.thread_of, rows),
                   BT_ARRAY(work.triangle_starts, edges + 1),
                   BT_ARRAY(work.uses_shared_channel, 1)));
    BT_TRY(BT_TAKE(plan_memory, BT_ARRAY(work.plan.borders, rows),
                   BT_ARRAY(work.plan.edges, edges + 1),
                   BT_ARRAY(work.plan.triangles, updates->lower_count)));
    work.order.graph = graph;
    BT_TRY(bt_launch_over(queue, kernels.size_borders, rows, &work));

    bt_schedule schedule;
    BT_TRY(bt_schedule_create(&graph, NULL, arena, plan_memory, &schedule, &work.order));
    work.plan.slices = schedule.slices;
    const int64_t threads = bt_packing_threads(&queue->device, &work.order);
    BT_TRY(bt_launch_over(queue, kernels.describe_borders, threads, &work));
    BT_TRY(bt_launch_over(queue, kernels.describe_edges, threads, &work));
    BT_TRY(bt_sum_in(arena, work.triangle_starts, edges + 1));
    BT_TRY(bt_launch_over(queue, kernels.list_triangles, threads, &work));

    int32_t uses_shared_channel = 0;
    BT_TRY(bt_copy_to_host(queue, &uses_shared_channel, work.uses_shared_channel,
                           sizeof uses_shared_channel));
    *plan = work.plan;
    plan->uses_shared_channel = uses_shared_channel != 0;
    return rocsparse_status_success;
}
