#include "precond/gpu/rowwise/plan.h"

#include "common/gpu/blocks.h"
#include "runtime/gpu/sort.h"

rocsparse_status bt_check_rowwise_length(int64_t longest_row, int block_dim)
{
    const int side = bt_tile_side(block_dim);
    const int strips = bt_strip_count(block_dim);
    if (longest_row * strips > INT32_MAX / 2 / (strips > side ? strips : side)) {
        return bt_fail(rocsparse_status_invalid_size, "analysis: a row is too long to factorize");
    }
    return rocsparse_status_success;
}

rocsparse_status bt_plan_rowwise(bt_arena *arena, const bt_updates *updates,
                                 const bt_triangle_facts *facts, int block_dim,
                                 bt_arena *plan_memory, bt_rowwise_plan *plan)
{
    const bt_queue *queue = arena->queue;
    const bt_rowwise_kernels kernels = bt_get_rowwise_kernels();
    const int64_t rows = facts->rows;
    bt_rowwise_analysis work = {
        .updates = *updates,
        .plan = {.columns = updates->rows.columns,
                 .entries = facts->entries,
                 .levels = facts->levels,
                 .most_pivots = facts->longest_row},
        .tile_side = bt_tile_side(block_dim),
        .strips = bt_strip_count(block_dim),
    };
    bt_graph graph = {
        .node_count = (int32_t)rows, .levels = updates->rows.levels, .level_count = facts->levels};
    BT_TRY(BT_TAKE(arena, BT_ARRAY(graph.nodes, rows), BT_ARRAY(work.match_starts, rows + 1)));
    work.order.graph = graph;
    BT_TRY(bt_launch_over(queue, kernels.size_rows, rows + 1, &work));
    BT_TRY(bt_sum_in(arena, work.match_starts, rows + 1));

    bt_schedule schedule;
    int64_t match_bytes = 0;
    BT_TRY(bt_schedule_create(&graph, NULL, arena, plan_memory, &schedule, &work.order));
    BT_TRY(bt_copy_to_host(queue, &match_bytes, work.match_starts + rows, sizeof match_bytes));
    BT_TRY(BT_TAKE(plan_memory, BT_ARRAY(work.plan.rows, rows), BT_ARRAY(work.plan.order, rows),
                   BT_ARRAY(work.plan.matches, match_bytes)));
    BT_TRY(bt_fill_bytes(queue, work.plan.matches, BT_MATCH_NONE, match_bytes));
    work.plan.slices = schedule.slices;
    *plan = work.plan;
    return bt_launch_over(queue, kernels.match_entries, rows + facts->entries, &work);
}
