// Choosing, from the pattern alone, how threads would share the rows.
#pragma once

#include "runtime/options.h"
#include "schedule/cpu/task_lists.h"

// Threads are used where they are predicted to take at most this part of the plain loop's time.
#define BT_WORTHWHILE 0.8

typedef struct {
    bt_thread_choice mode;
    int processors;
    int64_t rows;
    double cost;  // of the plain loop
    double scale; // of the commonest call to that cost; the lists are chosen for it
    bt_task_lists lists;
    // For the schedule report: why there are no lists, and the best that were found and dropped.
    const char *obstacle;
    int dropped_lists;
    double dropped_time;
} bt_cpu_schedule;

// Free the schedule whatever the status.
rocsparse_status bt_cpu_schedule_create(const bt_cpu_graph *graph, const bt_options *options,
                                        bt_cpu_schedule *schedule);
void bt_cpu_schedule_free(bt_cpu_schedule *schedule);
