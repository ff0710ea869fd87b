// Rows dealt out to lanes. A lane is a list of tasks, which one thread at a time runs in order.
// Tasks are numbered so that each needs only earlier ones.
#pragma once

#include "schedule/cpu/chunks.h"
#include "schedule/cpu/sweep.h"

enum { BT_MAX_LANES = 64 };

// Above every task.
#define BT_NO_TASK UINT32_MAX

typedef struct {
    uint32_t lane;
    uint32_t task;
} bt_wait;

typedef struct {
    uint32_t begin; // in the order
    uint32_t end;
    uint32_t next; // task of the same lane
    uint16_t lane;
    uint16_t wait_count;
    int64_t first_wait;
} bt_task;

typedef struct {
    int count; // 0: there are none
    uint32_t first_task[BT_MAX_LANES];
    uint32_t *order; // of all rows, task after task
    bt_task *tasks;
    int64_t task_count;
    bt_wait *waits;
    size_t bytes;
    double span;     // predicted time if hand-offs and cache misses were free
    double overhead; // what they add
} bt_lanes;

// Shares out each level of chunks among up to `most` lanes, giving none less than `least_share` of
// work. Free the lanes whatever the status.
rocsparse_status bt_lanes_deal(const bt_graph *graph, const bt_chunks *chunks, int most,
                               double least_share, bt_lanes *lanes);
void bt_lanes_free(bt_lanes *lanes);

static inline bt_span bt_task_span(const bt_lanes *lanes, uint32_t task)
{
    return (bt_span){lanes->order, lanes->tasks[task].begin, lanes->tasks[task].end, task};
}

// Predicted, for rows that cost `scale` times what the graph said.
static inline double bt_lanes_time(const bt_lanes *lanes, double scale)
{
    return (scale * lanes->span) + lanes->overhead;
}
