// The schedule report. A back end supplies its plan's graph and its candidates; the rest is common.
#pragma once

#include "level2/plan.h"

#include <baton.h>

// In host memory. Node i needs the nodes needs[starts[i]] ... needs[starts[i + 1] - 1], all of
// them before i.
typedef struct {
    int64_t *starts;
    uint32_t *needs;
    uint32_t *rows; // the caller's row of each node
} bt_dag;

enum { BT_MOST_CANDIDATES = 12 };

// Its texts are static.
typedef struct {
    baton_candidate candidates[BT_MOST_CANDIDATES];
    int count;
    int chosen;
    bool forced;
    const char *basis;      // a remark on where the times come from
    const char *on_blocks;  // a remark on what differs for blocks
    const char *on_cluster; // why the solve runs in a cluster or not; NULL: the back end has none
    int cluster;            // its workgroups
    int wave_size;          // 0: there are no waves
    double launch;          // this and the next in nanoseconds
    double handoff;
    double bandwidth; // in bytes a nanosecond; 0: the back end has no figures for a floor
} bt_explanation;

// From the back end. The graph's arrays have the sizes that the plan's facts imply.
rocsparse_status bt_plan_copy_graph(const bt_queue *queue, const bt_plan *plan, const bt_dag *dag);
bt_explanation bt_plan_explain(const bt_queue *queue, const bt_plan *plan);

static inline rocsparse_status bt_no_memory_to_report(void)
{
    return bt_fail(rocsparse_status_memory_error, "no host memory for the report");
}

// Blocks. `of_blocks` says that the pattern's entries are blocks.
rocsparse_status bt_report_create(const bt_queue *queue, const bt_plan *plan, bool of_blocks,
                                  const baton_report **report);

// Takes NULL.
void bt_report_destroy(const baton_report *report);
