// What the planner predicted, kept on the host for the schedule report and the cluster's launch.
#pragma once

#include "runtime/options.h"

#include <math.h>

// Slices, then cells with each halving of up to 128 ranges, then supernodes.
enum { BT_MOST_PREDICTIONS = 10 };

// About the terms of a hub that the kernels for blocks take in the time of a level.
enum { BT_BLOCK_ROUND = 16 };

typedef struct {
    int ranges; // 0: no cells
    bool has_supernodes;
    bool usable; // cells and supernodes are not if no level went into one
    int cluster; // the workgroups of the one cluster that it runs in; 0: in none
    double time; // in nanoseconds, without the launch
    // Outside a cluster: its time with workgroups to spare, and that for which it holds them.
    double latency;
    double busy;
} bt_prediction;

typedef struct {
    bt_plan_choice asked;
    const char *on_cluster; // why the chosen plan does or does not run in one; static
    int count;              // 0: the planner did not run
    int chosen;
    bt_prediction predictions[BT_MOST_PREDICTIONS];
} bt_forecast;

// Latency and throughput limit together where they are close.
static inline double bt_time_on(double groups, double latency, double busy)
{
    const double throughput = busy / groups;
    return cbrt(latency * latency * latency + throughput * throughput * throughput);
}

static inline int bt_chosen_cluster(const bt_forecast *forecast)
{
    return forecast->predictions[forecast->chosen].cluster;
}
