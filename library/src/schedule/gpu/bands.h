// One pass over the levels cuts them into bands greedily, and follows the time along.
#pragma once

#include "schedule/gpu/planner.h"

typedef struct {
    bt_costs costs;
    int capacity; // the most items in a cell
    int wave_size;
    bool forced; // every level that fits goes into cells
} bt_band_rules;

// What a plan's time follows from.
typedef struct {
    double latency; // in nanoseconds, with workgroups to spare
    double busy;    // the time that all tasks hold a workgroup, besides waiting
    int64_t slice_levels;
    int64_t slice_lanes;
} bt_effort;

// Keeps the first one's range.
static inline bt_width bt_joined_width(bt_width a, bt_width b)
{
    return (bt_width){a.lanes + b.lanes, a.most_lanes > b.most_lanes ? a.most_lanes : b.most_lanes,
                      a.range};
}

double bt_slices_time(const bt_costs *costs, bt_width level);

bt_effort bt_weigh_slices(const bt_profile *profile, const bt_costs *costs);

// `sizes` gets all of a plan but its arrays.
bt_effort bt_weigh_cells(const bt_profile *profile, const bt_band_rules *rules,
                         bt_cell_plan *sizes);

// Gives the arrays to a plan that was weighed with the same profile and rules.
rocsparse_status bt_write_cell_plan(bt_arena *arena, const bt_profile *profile,
                                    const bt_band_rules *rules, bt_cell_plan *plan);
