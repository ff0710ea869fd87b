// One pass over the levels cuts them into bands greedily, and follows the time along.
#pragma once

#include "analysis/gpu/planner.h"

typedef struct {
    bt_costs costs;
    int capacity; // the most lanes in a cell
    int wave_size;
    int groups;  // that work at once
    bool forced; // every level that fits goes into cells
} bt_sweep_rules;

// Both return nanoseconds. `sizes` gets all of a schedule but its arrays.
double bt_predict_slices(const bt_profile *profile, const bt_costs *costs);
double bt_predict_cells(const bt_profile *profile, const bt_sweep_rules *rules, int merge_log2,
                        bt_schedule *sizes);

// Gives the arrays to a schedule that was predicted with the same rules.
rocsparse_status bt_write_schedule(const bt_profile *profile, const bt_sweep_rules *rules,
                                   bt_schedule *schedule);
