// A node's level is 0 if it needs no other, and else one more than the highest that it needs.
#pragma once

#include "runtime/gpu/launch.h"
#include "schedule/gpu/graph.h"
#include "schedule/gpu/totals.h"

BT_BEGIN_C

typedef struct {
    bt_graph graph;
    bt_totals *totals;
} bt_level_search;

bt_kernel bt_find_levels_kernel(void);

// Asynchronous. Fills graph->levels and totals->last_level, unless the totals name a broken row.
// The totals must not have served another search.
static inline rocsparse_status bt_start_finding_levels(const bt_queue *queue, const bt_graph *graph,
                                                       bt_totals *totals)
{
    const bt_level_search work = {*graph, totals};
    BT_TRY(bt_fill_bytes(queue, graph->levels, 0xff, graph->node_count * sizeof *graph->levels));
    return bt_launch_over(queue, bt_find_levels_kernel(), graph->node_count, &work);
}

BT_END_C
