// One pass over the levels cuts them into bands greedily, and follows the time along.
#pragma once

#include "analysis/gpu/planner.h"

typedef struct {
    bt_costs costs;
    int capacity; // the most lanes in a cell
    int wave_size;
    bool forced; // every level that fits goes into cells
} bt_sweep_rules;

// What a plan's time follows from.
typedef struct {
    double latency; // in nanoseconds, with workgroups to spare
    double busy;    // the time that all tasks hold a workgroup, besides waiting
    int64_t slice_levels;
    int64_t slice_lanes;
} bt_effort;

bt_effort bt_weigh_slices(const bt_profile *profile, const bt_costs *costs);

// `sizes` gets all of a schedule but its arrays and its merge_log2.
bt_effort bt_weigh_cells(const bt_profile *profile, const bt_sweep_rules *rules,
                         bt_schedule *sizes);

// Gives the arrays to a schedule that was weighed with the same profile and rules.
rocsparse_status bt_write_schedule(const bt_profile *profile, const bt_sweep_rules *rules,
                                   bt_schedule *schedule);
