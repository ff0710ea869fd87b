// What each task waits for, and so how long the task lists take.
#pragma once

#include "schedule/cpu/task_lists.h"

typedef struct {
    double work;
    double overhead;
} bt_task_cost;

// Completes lists whose tasks are dealt. A task waits for the latest task that it needs of each
// other list, unless its own list has waited for as much before. `arena` is for temporary memory.
rocsparse_status bt_find_waits(const bt_cpu_graph *graph, const bt_task_cost *costs,
                               bt_arena *arena, bt_task_lists *lists);
