#include "schedule/gpu/cells.h"

// Row ranges mostly follow each other in time, so even narrow levels gain from this many.
enum { FEW_RANGES = 4 };

static int64_t fewer(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

// Ranges are a power of two long. Narrow levels get few, which also bounds the profile's size. But
// in a large mesh each level meets only a few of them, so there they may be as short as a few
// cells.
static void choose_ranges(const bt_options *options, const bt_cell_client *client,
                          bt_cell_work *work)
{
    const bt_graph *graph = &work->order.graph;
    const int64_t lanes = graph->node_count + graph->term_count / client->terms_per_item;
    const int64_t width = lanes / graph->level_count;
    const bool splits =
        options->plan == BT_PLAN_TILES || (double)width >= options->costs.split_lanes;
    const int64_t by_width =
        width / bt_count_of(options->costs.range_lanes) + (splits ? FEW_RANGES : 1);
    const int64_t by_size = fewer(lanes / bt_count_of(options->costs.range_items), width / 4);
    int64_t most = fewer(by_width > by_size ? by_width : by_size, BT_MOST_RANGES_A_TRIANGLE);
    most *= client->has_two_triangles && most > 1 ? 2 : 1;
    while (((graph->node_count - 1) >> work->range_log2) + 1 > most) {
        work->range_log2++;
    }
    work->ranges = ((graph->node_count - 1) >> work->range_log2) + 1;
}

static void list_widths(const uint64_t *tallies, const bt_profile *profile)
{
    int32_t count = 0;
    for (int64_t level = 0; level < profile->levels; level++) {
        profile->first_width[level] = count;
        for (int range = 0; range < profile->ranges; range++) {
            const uint64_t tally = *tallies++;
            if (tally != 0) {
                const int most_log2 = 63 - __builtin_clzll(tally) - BT_TALLY_LANE_BITS;
                profile->widths[count++] =
                    (bt_width){(uint32_t)tally, (uint16_t)(1 << most_log2), (uint16_t)range};
            }
        }
    }
    profile->first_width[profile->levels] = count;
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

    bt_profile profile = {
        .nodes = graph->node_count,
        .terms = graph->term_count,
        .levels = levels,
        .needs_per_item = client->terms_per_item * graph->needs_per_term,
        .range_log2 = work.range_log2,
        .ranges = work.ranges,
    };
    const int64_t places = levels * work.ranges;
    uint64_t *tallies = NULL;
    bt_level_head *heads = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.tallies, places), BT_ARRAY(work.heads, levels + 1)));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(tallies, places), BT_ARRAY(heads, levels + 1),
                           BT_ARRAY(profile.first_width, levels + 1),
                           BT_ARRAY(profile.widths, fewer(places, graph->node_count))));
    const size_t both = (size_t)((char *)(heads + levels + 1) - (char *)tallies);
    BT_TRY(bt_fill_bytes(queue, work.tallies, 0, both));
    BT_TRY(bt_launch_over(queue, bt_get_cell_kernels().measure_levels, graph->node_count, &work));
    BT_TRY(bt_copy_to_host(queue, tallies, work.tallies, both));
    profile.heads = heads;
    list_widths(tallies, &profile);
    BT_TRY(bt_choose_cells(arena, &profile, client, plan, forecast));
    plan->slice_count = heads[levels].first_slice;
    plan->heads = work.heads;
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
    bt_cell_work work = {.range_log2 = plan->range_log2,
                         .ranges = plan->ranges,
                         .heads = plan->heads,
                         .cells = *cells};
    const int64_t needs = items * order->terms_per_item * graph->needs_per_term;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.planned_tasks, tasks), BT_ARRAY(work.gate_tasks, tasks),
                   BT_ARRAY(work.placements, placements), BT_ARRAY(order->roles, items),
                   BT_ARRAY(work.needed_slots, needs), BT_ARRAY(order->sources, needs),
                   BT_ARRAY(work.first_item_of, graph->node_count)));
    work.order = *order;
    BT_TRY(bt_fill_bytes(queue, order->roles, 0xff,
                         (size_t)((char *)order->sources - (char *)order->roles)));
    BT_TRY(
        bt_start_upload(queue, work.planned_tasks, plan->tasks,
                        (size_t)((char *)(plan->placements + placements) - (char *)plan->tasks)));
    BT_TRY(bt_launch_over(queue, bt_get_cell_kernels().place_nodes,
                          bt_packing_threads(&queue->device, order), &work));
    return bt_launch_over(queue, bt_find_sources_kernel(), (int64_t)tasks * BT_GROUP_SIZE, &work);
}
