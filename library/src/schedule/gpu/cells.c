#include "schedule/gpu/cells.h"

// Row ranges mostly follow each other in time, so even narrow levels gain from this many.
enum { FEW_RANGES = 4 };

// Ranges are a power of two long. Narrow levels get few, which also bounds the profile's size.
static void choose_ranges(const bt_options *options, const bt_cell_client *client,
                          bt_cell_work *work)
{
    const bt_graph *graph = &work->order.graph;
    const int64_t lanes = graph->node_count + graph->term_count / client->terms_per_item;
    const int64_t width = lanes / graph->level_count;
    const bool splits =
        options->plan == BT_PLAN_TILES || (double)width >= options->costs.split_lanes;
    int64_t most = width / bt_count_of(options->costs.range_lanes) + (splits ? FEW_RANGES : 1);
    most = most < BT_MOST_RANGES_A_TRIANGLE ? most : BT_MOST_RANGES_A_TRIANGLE;
    most *= client->has_two_triangles && most > 1 ? 2 : 1;
    while (((graph->node_count - 1) >> work->range_log2) + 1 > most) {
        work->range_log2++;
    }
    work->ranges = ((graph->node_count - 1) >> work->range_log2) + 1;
}

rocsparse_status bt_plan_cells(bt_arena *arena, const bt_order *order, const bt_cell_client *client,
                               bt_cell_plan *plan, bt_forecast *forecast)
{
    const bt_queue *queue = arena->queue;
    const bt_graph *graph = &order->graph;
    const int64_t levels = graph->level_count;
    bt_cell_work work = {.order = *order,
                         .most_terms = client->terms_per_item * queue->device.wave_size};
    choose_ranges(&queue->options, client, &work);

    bt_width *widths = NULL;
    bt_level_head *heads = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.widths, levels * work.ranges),
                   BT_ARRAY(work.heads, levels + 1)));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(widths, levels * work.ranges),
                           BT_ARRAY(heads, levels + 1)));
    const size_t both = (size_t)((char *)(heads + levels + 1) - (char *)widths);
    BT_TRY(bt_fill_bytes(queue, work.widths, 0, both));
    BT_TRY(bt_launch_over(queue, bt_get_cell_kernels().measure_levels, graph->node_count, &work));
    BT_TRY(bt_copy_to_host(queue, widths, work.widths, both));

    const bt_profile profile = {
        .nodes = graph->node_count,
        .levels = levels,
        .needs_per_item = client->terms_per_item * graph->needs_per_term,
        .range_log2 = work.range_log2,
        .ranges = work.ranges,
        .widths = widths,
        .heads = heads,
    };
    BT_TRY(bt_choose_cells(arena, &profile, client, plan, forecast));
    plan->slice_count = heads[levels].first_slice;
    return rocsparse_status_success;
}

rocsparse_status bt_fill_cells(bt_arena *arena, const bt_cell_plan *plan, bt_order *order,
                               bt_cells *cells)
{
    const bt_queue *queue = arena->queue;
    const bt_graph *graph = &order->graph;
    const int64_t placements = graph->level_count * plan->ranges;
    const int64_t items = plan->item_count;
    const int32_t tasks = plan->task_count;
    cells->task_count = tasks;
    cells->most_items = plan->most_items;
    order->item_count = items;
    bt_cell_work work = {.range_log2 = plan->range_log2, .ranges = plan->ranges, .cells = *cells};
    BT_TRY(
        BT_TAKE(arena, BT_ARRAY(work.placements, placements), BT_ARRAY(work.gate_tasks, tasks),
                BT_ARRAY(work.first_item_of, graph->node_count), BT_ARRAY(order->roles, items),
                BT_ARRAY(order->sources, items * order->terms_per_item * graph->needs_per_term)));
    work.order = *order;
    BT_TRY(bt_start_upload(queue, work.placements, plan->placements,
                           placements * sizeof *plan->placements));
    BT_TRY(bt_start_upload(queue, work.gate_tasks, plan->gate_tasks,
                           tasks * sizeof *plan->gate_tasks));
    BT_TRY(bt_start_upload(queue, cells->tasks, plan->tasks, tasks * sizeof *plan->tasks));
    BT_TRY(bt_fill_bytes(queue, order->roles, 0xff, items * sizeof *order->roles));
    BT_TRY(bt_launch_over(queue, bt_get_cell_kernels().place_nodes, graph->node_count, &work));
    return bt_launch_over(queue, bt_find_sources_kernel(), (int64_t)tasks * BT_GROUP_SIZE, &work);
}
