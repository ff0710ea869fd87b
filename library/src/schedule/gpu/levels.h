// A node's level is 0 if it needs no other, and else one more than the highest that it needs.
#pragma once

#include "runtime/gpu/launch.h"
#include "schedule/colour_rule.h"
#include "schedule/gpu/graph.h"
#include "schedule/gpu/totals.h"

BT_BEGIN_C

// The same search also finds colourings, several side by side. `graph.levels` then has room for the
// numbers under each rule, one rule after the other.
typedef struct {
    bt_graph graph;
    bt_totals *totals;
    int rules; // 0: levels
    int cycles[BT_MOST_RULES];
} bt_level_search;

bt_kernel bt_find_levels_kernel(bool colours);

static inline rocsparse_status bt_start_search(const bt_queue *queue, const bt_level_search *search)
{
    const int64_t count =
        (int64_t)search->graph.node_count * (search->rules > 0 ? search->rules : 1);
    BT_TRY(bt_fill_bytes(queue, search->graph.levels, 0xff, count * sizeof(int32_t)));
    // A device full of waves that poll has no cycles left for the few that can go on.
    const int64_t most =
        bt_count_of(queue->options.costs.most_groups * queue->device.compute_units);
    const int64_t groups = bt_groups_over(&queue->device, count);
    return bt_launch(queue, bt_find_levels_kernel(search->rules > 0), groups < most ? groups : most,
                     search);
}

// Asynchronous. Fills graph->levels and totals->last_level, unless the totals name a broken row.
// The totals must not have served another search.
static inline rocsparse_status bt_start_finding_levels(const bt_queue *queue, const bt_graph *graph,
                                                       bt_totals *totals)
{
    const bt_level_search search = {*graph, totals, 0, {0}};
    return bt_start_search(queue, &search);
}

BT_END_C
