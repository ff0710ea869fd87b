#include "schedule/gpu/schedule.h"

#include "runtime/gpu/sort.h"
#include "schedule/gpu/cells.h"
#include "schedule/gpu/slices.h"

static rocsparse_status order_nodes(bt_arena *arena, bt_slice_work *work)
{
    const bt_slice_kernels kernels = bt_get_slice_kernels();
    bt_order *order = &work->order;
    const int64_t nodes = order->graph.node_count;
    const int key_bits =
        order->node_bits + BT_LANE_BITS + bt_bits_for(order->graph.level_count - 1);
    if (key_bits > 64) {
        return bt_fail(rocsparse_status_invalid_size, "analysis: too many rows and levels");
    }
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work->unsorted_keys, nodes), BT_ARRAY(order->keys, nodes),
                   BT_ARRAY(order->slot_of, nodes), BT_ARRAY(order->slice_sums, 2 * (nodes + 1))));
    order->term_sums = order->slice_sums + nodes + 1; // so that one sum serves both
    BT_TRY(bt_launch_over(arena->queue, kernels.key_nodes, nodes, work));
    BT_TRY(bt_sort_in(arena, work->unsorted_keys, order->keys, nodes, order->node_bits, key_bits));
    BT_TRY(bt_launch_over(arena->queue, kernels.count_slots, nodes + 1, work));
    return bt_sum_in(arena, order->slice_sums, 2 * (nodes + 1));
}

// A node's later parts wait for its earlier ones. Taken side by side in a wide level, they would
// fill the device with idle waves, so among neighbouring nodes all first parts go first, and so on.
static bool staggering_pays(const bt_queue *queue, const bt_order *order)
{
    const bool mostly_parts = order->slices.count > order->graph.node_count;
    return mostly_parts &&
           order->slices.count / order->graph.level_count >
               bt_count_of(queue->options.costs.stagger_waves * queue->device.compute_units);
}

static rocsparse_status write_slices(bt_arena *arena, bt_slice_work *work)
{
    const bt_slice_kernels kernels = bt_get_slice_kernels();
    const bt_graph *graph = &work->order.graph;
    const int64_t count = work->order.slices.count;
    work->slice_bits = bt_bits_for(count);
    const int key_bits =
        work->slice_bits + BT_PART_BITS +
        bt_bits_for(graph->level_count + graph->node_count / BT_NEIGHBOURING_NODES);
    if (!staggering_pays(arena->queue, &work->order) || key_bits > 64) {
        return bt_launch_over(arena->queue, kernels.write_slices, graph->node_count, work);
    }
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work->unstaggered, count), BT_ARRAY(work->part_keys, count),
                   BT_ARRAY(work->sorted_part_keys, count)));
    BT_TRY(bt_launch_over(arena->queue, kernels.write_slices, graph->node_count, work));
    BT_TRY(bt_sort_in(arena, work->part_keys, work->sorted_part_keys, count, work->slice_bits,
                      key_bits));
    return bt_launch_over(arena->queue, kernels.stagger_parts, count, work);
}

rocsparse_status bt_schedule_create(const bt_graph *graph, const bt_cell_client *client,
                                    bt_arena *arena, bt_arena *plan_memory, bt_schedule *schedule,
                                    bt_order *order)
{
    const bt_queue *queue = arena->queue;
    *schedule =
        (bt_schedule){.forecast = {.asked = queue->options.plan,
                                   .on_cluster = "the results do not fit its shared memory"}};
    bt_slice_work work = {.order = {.graph = *graph, .node_bits = bt_bits_for(graph->node_count)}};
    BT_TRY(order_nodes(arena, &work));

    bt_slices *slices = &work.order.slices;
    bt_cell_plan plan = {0};
    if (client != NULL) {
        BT_TRY(bt_plan_cells(arena, &work.order, client, &plan, &schedule->forecast));
        slices->count = plan.slice_count;
    } else {
        BT_TRY(bt_copy_to_host(queue, &slices->count, work.order.term_sums, sizeof slices->count));
    }
    bt_cells *cells = &schedule->cells;
    bt_supernodes *supernodes = &schedule->supernodes;
    *supernodes = plan.supernodes;
    const int64_t needs_per_item =
        client != NULL ? client->terms_per_item * graph->needs_per_term : 0;
    BT_TRY(BT_TAKE(plan_memory, BT_ARRAY(slices->slices, slices->count),
                   BT_ARRAY(cells->tasks, plan.task_count),
                   BT_ARRAY(cells->imports, plan.item_count * needs_per_item),
                   BT_ARRAY(supernodes->tasks, supernodes->task_count)));
    BT_TRY(write_slices(arena, &work));
    schedule->slices = *slices;
    *order = work.order;
    if (supernodes->task_count > 0) {
        return bt_start_upload(queue, supernodes->tasks, plan.supernodes.tasks,
                               supernodes->task_count * sizeof *supernodes->tasks);
    }
    if (client == NULL || plan.task_count == 0) {
        return rocsparse_status_success;
    }
    order->terms_per_item = client->terms_per_item;
    return bt_fill_cells(arena, &plan, order, cells);
}
