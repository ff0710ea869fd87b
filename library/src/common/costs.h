// What each step costs on a GPU, for the planner and the schedule report.
#pragma once

#include "common/status.h"

BT_BEGIN_C

// In nanoseconds. Each figure has a line in the table in costs.c.
typedef struct {
    // What baton-bench --floor measures.
    double wave_shuffle;
    double barrier;      // a hand-off through shared memory and a workgroup's barrier
    double shared_poll;  // one through polled shared memory
    double cluster_poll; // one through a cluster's distributed shared memory
    double device_poll;  // one through polled device memory
    double launch;
    double bandwidth; // in bytes a nanosecond
    // What is fitted to the times of solves.
    double reset;         // the launch that resets the scratch
    double slice_level;   // a level of slices, whose hand-off goes through device memory
    double slice_crowd;   // each doubling of its lanes
    double slice_lane;    // each lane on top, with the whole device at work
    double cluster_level; // in a cluster, in place of slice_level
    double cluster_lane;  // and of slice_lane
    double shuffle;       // each doubling of a row's lanes, in slices and cells alike
    double staging;       // before the first cell can start, beyond what slices need
    double crossing;      // from the end of a cell to the first step of the next
    double step;          // a level in a cell
    double step_lane;     // each lane on top
    double cell_load;     // the time for which loading a cell holds a workgroup
    double cell_lane;     // each lane on top
    double slice_task;    // the same for slices among cells
    // And to those of factorizations.
    double division;    // what a flow's level takes more than a solve's
    double term;        // each of its terms, with the whole device at work
    double panel_level; // what a level of panels takes more than a flow's
    double panel_entry; // each entry in panels, with the whole device at work

    const char *origin; // static, for the report
} bt_costs;

// The costs of an architecture such as "sm_90" or "gfx942:xnack-", with the changes in the file
// that BATON_COSTS names.
rocsparse_status bt_costs_find(const char *architecture, bt_costs *costs);

BT_END_C
