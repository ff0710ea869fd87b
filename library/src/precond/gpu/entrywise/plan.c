#include "precond/gpu/entrywise/plan.h"

#include "runtime/gpu/sort.h"
#include "schedule/gpu/levels.h"

#include <math.h>

// Rows stop at a missing pivot, which entries cannot do. It hands over by value alone, and counts
// in 32 bits.
bool bt_entrywise_is_possible(const bt_options *options, const bt_triangle_facts *facts,
                              int block_dim)
{
    return block_dim == 1 && facts->missing_diagonal == BT_NO_PIVOT &&
           facts->entries < INT32_MAX / 8 && options->handoff == BT_HANDOFF_VALUE;
}

// It gathers each term's operands apart, where the rowwise algorithm shares them along a row. So it
// takes many terms only while its levels are narrow, and never more than a multiple of the matrix's
// memory.
bool bt_entrywise_pays(const bt_costs *costs, const bt_triangle_facts *facts,
                       const bt_updates *updates)
{
    enum { FEW = 2, MANY = 64, MOST_BEYOND_FEW = 1 << 25, LONGEST_COUNTED = 256 };
    const int64_t terms = updates->count;
    // A rowwise level lasts as long as its longest row, whose pivots take turns.
    const double level =
        costs->panel_level + fmin((double)facts->longest_row, LONGEST_COUNTED) * costs->panel_pivot;
    const double saved =
        (double)facts->levels * level + (double)facts->entries * costs->panel_entry;
    return terms <= FEW * facts->entries ||
           (terms <= MANY * facts->entries && terms <= MOST_BEYOND_FEW &&
            (double)terms * costs->term <= saved);
}

static rocsparse_status make_graph(bt_arena *arena, const bt_triangle_facts *facts,
                                   bt_entrywise_analysis *work)
{
    const bt_queue *queue = arena->queue;
    const bt_entrywise_kernels kernels = bt_get_entrywise_kernels();
    const int64_t entries = facts->entries;
    const int64_t terms = work->updates.count;
    const int64_t nodes = facts->rows + work->updates.updated_entries;
    bt_graph *graph = &work->order.graph;
    *graph = (bt_graph){.node_count = (int32_t)nodes,
                        .needs_per_term = BT_OPERANDS,
                        .level_count = facts->levels,
                        .term_count = terms};
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work->nodes_before, entries + 1),
                   BT_ARRAY(work->position_of, nodes), BT_ARRAY(graph->nodes, nodes),
                   BT_ARRAY(graph->levels, nodes), BT_ARRAY(graph->needs, terms * BT_OPERANDS)));
    BT_TRY(bt_launch_over(queue, kernels.mark_nodes, entries + 1, work));
    BT_TRY(bt_sum_in(arena, work->nodes_before, entries + 1));
    BT_TRY(bt_launch_over(queue, kernels.describe_nodes, terms > entries ? terms : entries, work));
    if (!work->updates.follow_row_levels) {
        bt_totals totals;
        BT_TRY(bt_start_finding_levels(queue, graph, work->updates.totals));
        BT_TRY(bt_read_totals(queue, work->updates.totals, &totals));
        graph->level_count = (int64_t)totals.last_level + 1;
    }
    return rocsparse_status_success;
}

rocsparse_status bt_plan_entrywise(bt_arena *arena, const bt_updates *updates,
                                   const bt_triangle_facts *facts, bt_arena *plan_memory,
                                   bt_entrywise_plan *plan)
{
    bt_entrywise_analysis work = {
        .updates = *updates,
        .gated_terms = (int32_t)bt_count_of(arena->queue->options.costs.gated_terms)};
    BT_TRY(make_graph(arena, facts, &work));
    const bt_graph graph = work.order.graph;

    // The plan serves every type. Cells count their items in 32 bits.
    const bt_cell_client cells = {.terms_per_item = BT_TERMS_PER_LANE,
                                  .rounds = BT_ENTRYWISE_ROUNDS,
                                  .value_bytes = bt_type_bytes(BT_DOUBLE_COMPLEX),
                                  .divides = true};
    const bool fits_cells = graph.node_count + graph.term_count <= INT32_MAX / 2;
    bt_schedule schedule;
    BT_TRY(bt_schedule_create(&graph, fits_cells ? &cells : NULL, arena, plan_memory, &schedule,
                              &work.order));

    work.plan = (bt_entrywise_plan){.node_count = graph.node_count,
                                    .levels = graph.level_count,
                                    .entries = facts->entries,
                                    .slices = schedule.slices,
                                    .cells = schedule.cells,
                                    .columns = updates->rows.columns};
    BT_TRY(BT_TAKE(plan_memory, BT_ARRAY(work.plan.gates, schedule.slices.count),
                   BT_ARRAY(work.plan.slots, graph.node_count),
                   BT_ARRAY(work.plan.terms, graph.term_count),
                   BT_ARRAY(work.plan.items, work.order.item_count),
                   BT_ARRAY(work.plan.outcomes, facts->entries)));
    *plan = work.plan;
    // With the code for late terms in it, the kernel for cells steps a fifth slower.
    work.sets_late_terms_apart =
        schedule.cells.task_count == 0 &&
        (double)schedule.slices.count / (double)graph.level_count <=
            arena->queue->options.costs.late_waves * arena->queue->device.compute_units;
    const int64_t threads = bt_packing_threads(&arena->queue->device, &work.order);
    return bt_launch_over(arena->queue, bt_get_entrywise_kernels().pack_nodes,
                          threads > facts->entries ? threads : facts->entries, &work);
}
