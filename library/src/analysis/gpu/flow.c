#include "analysis/gpu/flow.h"

#include "analysis/gpu/cells.h"
#include "common/gpu/protocol.h"

#include <stdlib.h>

typedef struct {
    const bt_queue *queue;
    bt_flow_analysis work;
    bt_workspace space;
    bt_allocation term_memory;
    bt_plan *nodes;
} analysis;

// Rows stop at a missing pivot, which a flow cannot do. It hands off by value alone, and holds
// twice a position in 32 bits.
bool bt_flow_is_possible(const bt_device *device, const bt_plan_facts *facts, int block_dim)
{
    return block_dim == 1 && facts->missing_diagonal == BT_NO_PIVOT &&
           facts->entries < INT32_MAX / 8 &&
           bt_choose_handoff(device->handoff, true) == BT_HANDOFF_VALUE;
}

// A flow gathers each term's operands apart, where panels share them along a row. So it takes many
// terms only while its levels are narrow, and never more than a multiple of the matrix's memory.
static bool is_worth_a_flow(const bt_costs *costs, const bt_plan_facts *facts, int64_t terms)
{
    enum { FEW = 2, MANY = 32, MOST_BEYOND_FEW = 1 << 25 };
    const double saved =
        (double)facts->levels * costs->panel_level + (double)facts->entries * costs->panel_entry;
    return terms <= FEW * facts->entries ||
           (terms <= MANY * facts->entries && terms <= MOST_BEYOND_FEW &&
            (double)terms * costs->term <= saved);
}

// Nodes are fewer than entries, and not known before the terms are listed.
static rocsparse_status list_terms(analysis *run, bool *unordered)
{
    const bt_queue *queue = run->queue;
    bt_flow_analysis *work = &run->work;
    const int64_t entries = work->rows.pattern.entries;
    const int64_t terms = work->terms;
    const int64_t diagonals = work->rows.pattern.rows;
    const int64_t most_nodes = diagonals + terms < entries ? diagonals + terms : entries;
    BT_TRY(
        bt_workspace_open(queue, most_nodes, terms > entries ? terms : entries + 1, &run->space));
    BT_TRY(BT_ALLOCATE(&run->term_memory, BT_ARRAY(work->node_at, entries + 2),
                       BT_ARRAY(work->listed, terms), BT_ARRAY(work->grouped, terms),
                       BT_ARRAY(work->keys, terms), BT_ARRAY(work->sorted, terms),
                       BT_ARRAY(work->starts, most_nodes + 1), BT_ARRAY(work->slot_of, most_nodes),
                       BT_ARRAY(work->nodes.levels, most_nodes)));
    work->unordered = work->node_at + entries + 1;
    BT_TRY(bt_fill_bytes(queue, work->node_at, 0, (entries + 2) * sizeof *work->node_at));
    BT_TRY(bt_launch_over(queue, bt_list_terms_kernel(), entries, work));
    BT_TRY(bt_exclusive_sum(queue, run->space.sort, work->node_at, entries + 1));
    if (terms > 0) {
        BT_TRY(bt_sort_keys(queue, run->space.sort, work->keys, work->sorted, terms, BT_TERM_BITS,
                            BT_TERM_BITS + bt_bits_for(entries)));
    }
    int64_t found[2];
    BT_TRY(bt_copy_to_host(queue, found, work->node_at + entries, sizeof found));
    run->nodes->facts.rows = found[0];
    run->space.order.rows = (int32_t)found[0];
    work->order = run->space.order;
    *unordered = found[1] != 0;
    return bt_launch_over(queue, bt_group_terms_kernel(), terms > entries ? terms : entries, work);
}

// As for a solve, whose checks of the structure do not apply: constants look like bad columns.
static rocsparse_status find_levels(analysis *run)
{
    const bt_flow_analysis *work = &run->work;
    const bt_solve_analysis graph = {
        .view = {.rows = work->order.rows,
                 .entries = work->terms * BT_OPERANDS,
                 .starts = {work->starts, true},
                 .columns = {work->grouped, false}},
        .order = work->order,
        .layout = work->nodes,
        .dependencies = run->space.eight_per_row,
        .totals = run->space.totals,
    };
    bt_totals totals;
    BT_TRY(bt_fill_bytes(run->queue, work->nodes.levels, 0xff, work->order.rows * sizeof(int32_t)));
    BT_TRY(bt_launch_over(run->queue, bt_find_levels_kernel(), work->order.rows, &graph));
    BT_TRY(bt_copy_to_host(run->queue, &totals, run->space.totals, sizeof totals));
    run->nodes->facts.levels = (int64_t)totals.values[BT_TOTAL_LAST_LEVEL] + 1;
    return rocsparse_status_success;
}

static rocsparse_status build(analysis *run)
{
    const bt_queue *queue = run->queue;
    bt_flow_analysis *work = &run->work;
    bt_plan *nodes = run->nodes;
    const int64_t entries = work->rows.pattern.entries;
    bool unordered = false;
    BT_TRY(list_terms(run, &unordered));
    if (unordered) {
        BT_TRY(find_levels(run));
    }
    const int64_t count = nodes->facts.rows;
    BT_TRY(bt_launch_over(queue, bt_key_nodes_kernel(), count, work));
    BT_TRY(bt_cut_slices(queue, &run->space, nodes->facts.levels, &nodes->slices,
                         &nodes->slice_memory));
    BT_TRY(bt_launch_over(queue, bt_place_nodes_kernel(), count, work));
    BT_TRY(bt_exclusive_sum(queue, run->space.sort, work->order.sums, count));
    BT_TRY(BT_ALLOCATE(&nodes->row_memory, BT_ARRAY(work->nodes.slots, count),
                       BT_ARRAY(work->flow.terms, work->terms),
                       BT_ARRAY(work->flow.outcomes, entries)));
    BT_TRY(bt_launch_over(queue, bt_pack_terms_kernel(),
                          work->terms > entries ? work->terms : entries, work));
    nodes->layout.slots = work->nodes.slots;
    return bt_plan_cells(queue, &run->space, work->flow.terms, nodes);
}

rocsparse_status bt_plan_flow(const bt_queue *queue, const bt_factor_analysis *rows,
                              bt_sort_space sort, bt_factor_plan *plan)
{
    analysis run = {.queue = queue, .work.rows = *rows};
    const int64_t entries = rows->pattern.entries;
    BT_TRY(bt_exclusive_sum(queue, sort, rows->term_starts, entries + 1));
    BT_TRY(bt_copy_to_host(queue, &run.work.terms, rows->term_starts + entries, sizeof(int64_t)));
    if (!is_worth_a_flow(&queue->device.costs, &plan->facts, run.work.terms)) {
        return rocsparse_status_success;
    }
    run.nodes = plan->nodes = calloc(1, sizeof *plan->nodes);
    if (run.nodes == NULL) {
        return bt_fail(rocsparse_status_memory_error, "analysis: no host memory for a plan");
    }
    run.nodes->facts = (bt_plan_facts){
        .entries = run.work.terms, .dependencies = run.work.terms, .levels = plan->facts.levels};
    const rocsparse_status status = build(&run);
    plan->flow = run.work.flow;
    bt_device_free(run.space.memory.memory);
    bt_device_free(run.term_memory.memory);
    return status;
}
