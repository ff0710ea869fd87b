// Choosing, from the pattern alone, how threads would share the rows. docs/cpu.md has the whole
// picture.
#pragma once

#include "runtime/options.h"
#include "schedule/cpu/lanes.h"

// Threads are used where they are predicted to take at most this part of the plain loop's time.
#define BT_WORTHWHILE 0.8

typedef struct {
    bt_thread_choice mode;
    int processors;
    int64_t rows;
    double cost;  // of the plain loop
    double scale; // of the commonest job, for which the lanes are chosen
    bt_lanes lanes;
    // For the schedule report: why there are no lanes, and the best that were found and dropped.
    const char *obstacle;
    int dropped_lanes;
    double dropped_time;
} bt_schedule;

// Free the schedule whatever the status.
rocsparse_status bt_schedule_create(const bt_graph *graph, const bt_options *options,
                                    bt_schedule *schedule);
void bt_schedule_free(bt_schedule *schedule);
