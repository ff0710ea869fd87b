// What the planner predicted, kept on the host for the schedule report and the cluster's launch.
#pragma once

#include "runtime/options.h"

// Slices, then cells with each halving of up to 128 ranges, then supernodes.
enum { BT_MOST_PREDICTIONS = 10 };

typedef struct {
    int ranges; // 0: no cells
    bool has_supernodes;
    bool usable; // cells and supernodes are not if no level went into one
    int cluster; // the workgroups of the one cluster that it runs in; 0: in none
    double time; // in nanoseconds, without the launch
} bt_prediction;

typedef struct {
    bt_plan_choice asked;
    const char *on_cluster; // why the chosen plan does or does not run in one; static
    int count;              // 0: the planner did not run
    int chosen;
    bt_prediction predictions[BT_MOST_PREDICTIONS];
} bt_forecast;

static inline int bt_chosen_cluster(const bt_forecast *forecast)
{
    return forecast->predictions[forecast->chosen].cluster;
}
