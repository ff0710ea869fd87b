// What each task waits for, and so how long the lanes take.
#pragma once

#include "schedule/cpu/lanes.h"

typedef struct {
    double work;
    double overhead;
} bt_task_cost;

// Completes lanes whose tasks are dealt. A task waits for the latest task that it needs of each
// other lane, unless its own lane has waited for as much before.
rocsparse_status bt_waits_find(const bt_graph *graph, const bt_task_cost *costs, bt_lanes *lanes);
