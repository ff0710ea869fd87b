// Rows dealt out to threads. A task is some rows that are done without a wait in between, and a
// task list is the tasks that one thread at a time runs in order. Tasks are numbered so that each
// needs only earlier ones.
//
// For example, rows 0 and 1 need nothing, row 2 needs both, and row 3 needs row 1. With two lists:
//
//     order       0 1 2 3
//     first_task  0 1
//     task 0      {.begin = 0, .end = 1, .list = 0, .next = 2}
//     task 1      {.begin = 1, .end = 2, .list = 1, .next = 3}
//     task 2      {.begin = 2, .end = 3, .list = 0, .next = BT_NO_TASK, .wait_count = 1}
//     task 3      {.begin = 3, .end = 4, .list = 1, .next = BT_NO_TASK}
//     waits       {.list = 1, .task = 1}
//
// Task 3 has no wait, since the row that it needs is in its own list.
#pragma once

#include "schedule/cpu/chunks.h"
#include "schedule/cpu/row_span.h"

enum { BT_MOST_TASK_LISTS = 64 };

// Above every task.
#define BT_NO_TASK UINT32_MAX

typedef struct {
    uint32_t list;
    uint32_t task;
} bt_wait;

typedef struct {
    uint32_t begin; // of its rows in `order`
    uint32_t end;
    uint32_t next; // task of the same list
    uint16_t list;
    uint16_t wait_count;
    int64_t first_wait;
} bt_cpu_task;

typedef struct {
    int count; // 0: there are none
    uint32_t first_task[BT_MOST_TASK_LISTS];
    uint32_t *order; // of all rows, task after task
    bt_cpu_task *tasks;
    int64_t task_count;
    bt_wait *waits;
    bt_arena memory; // of those three arrays
    size_t bytes;
    double ideal_time; // predicted, if hand-offs and cache misses were free
    double overhead;   // what they add
} bt_task_lists;

// Shares out each level of chunks among up to `most` lists, giving none less than `least_share` of
// work. `arena` is for temporary memory. Free the lists whatever the status.
rocsparse_status bt_deal_tasks(const bt_cpu_graph *graph, const bt_chunks *chunks, int most,
                               double least_share, bt_arena *arena, bt_task_lists *lists);
void bt_task_lists_free(bt_task_lists *lists);

static inline bt_row_span bt_task_span(const bt_task_lists *lists, uint32_t task)
{
    return (bt_row_span){lists->order, lists->tasks[task].begin, lists->tasks[task].end, task};
}

// Predicted, for rows that cost `scale` times what the graph said.
static inline double bt_task_lists_time(const bt_task_lists *lists, double scale)
{
    return (scale * lists->ideal_time) + lists->overhead;
}
