// Choosing, from the pattern alone, how threads would share the rows. docs/cpu.md has the whole
// picture.
#pragma once

#include "analysis/cpu/lanes.h"

typedef enum { BT_SCHEDULE_AUTO, BT_SCHEDULE_SERIAL, BT_SCHEDULE_THREADS } bt_schedule_mode;

// Threads are used where they are predicted to take at most this part of the plain loop's time.
#define BT_WORTHWHILE 0.8

typedef struct {
    bt_schedule_mode mode; // from BATON_CPU_SCHEDULE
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
rocsparse_status bt_schedule_create(const bt_graph *graph, bt_schedule *schedule);
void bt_schedule_free(bt_schedule *schedule);
