#include "analysis/gpu/cluster_layout.h"
#include "analysis/gpu/level_sweep.h"

#include <math.h>
#include <stdlib.h>

_Static_assert(BT_MOST_RANGES <= 1 << (BT_MOST_PREDICTIONS - 2), "a forecast holds every halving");

enum { SLICES = -1 }; // in place of a merge_log2

static const char too_large[] = "the results do not fit its shared memory";

typedef struct {
    bt_prediction prediction;
    bt_schedule sizes;
    const char *on_cluster;
} candidate;

// The most lanes in a cell, whatever the value type.
static int cell_capacity(const bt_device *device, bool is_flow)
{
    const int sources = is_flow ? BT_OPERANDS_PER_LANE : BT_ENTRIES_PER_LANE;
    int lanes = (is_flow ? BT_NODE_LANES_PER_THREAD : BT_LANES_PER_THREAD) * BT_GROUP_SIZE;
    while (lanes * sources > BT_MOST_IMPORTS ||
           bt_cell_bytes(lanes, sources, bt_type_bytes(BT_DOUBLE_COMPLEX)) + BT_OTHER_SHARED_BYTES >
               (size_t)device->shared_bytes) {
        lanes -= device->wave_size;
    }
    return lanes;
}

static bt_sweep_rules rules_for(const bt_device *device, const bt_profile *profile, bool in_cluster)
{
    bt_costs costs = device->costs;
    // A flow's lane divides on the critical path, and loads more than a solve's.
    if (profile->is_flow) {
        costs.slice_level += costs.division;
        costs.step += costs.division;
        const double heavier = 1.5;
        costs.slice_lane *= heavier;
        costs.step_lane *= heavier;
        costs.cell_lane *= heavier;
    }
    if (in_cluster) {
        costs.slice_level = costs.cluster_level;

        costs.slice_lane = costs.cluster_lane;
    }
    return (bt_sweep_rules){
        .costs = costs,
        .capacity = cell_capacity(device, profile->is_flow),
        .wave_size = device->wave_size,
        .groups = in_cluster ? device->cluster_size : device->compute_units,
        .forced = device->plan != BT_PLAN_AUTO,
    };
}

static candidate predict(const bt_device *device, const bt_profile *profile, int merge_log2,
                         bool in_cluster)
{
    const bt_sweep_rules rules = rules_for(device, profile, in_cluster);
    candidate made = {0};
    bt_prediction *prediction = &made.prediction;
    prediction->time = merge_log2 == SLICES
                           ? bt_predict_slices(profile, &rules.costs)
                           : bt_predict_cells(profile, &rules, merge_log2, &made.sizes);
    prediction->ranges = made.sizes.ranges;
    prediction->usable = merge_log2 == SLICES || made.sizes.lanes > 0;
    const bool alone = made.sizes.task_count == 1 && !profile->is_flow;
    prediction->time += in_cluster || alone ? 0 : rules.costs.reset;
    return made;
}

static bool fits_cluster(const bt_device *device, const bt_profile *profile, int groups,
                         int largest_cell)
{
    bt_cluster_layout layout;
    return bt_lay_out_cluster(device, groups, profile->rows, largest_cell, sizeof(double),
                              &layout) > 0;
}

// NULL if a cluster is worth a prediction.
static const char *why_no_cluster(const bt_device *device, const bt_profile *profile,
                                  const candidate *plain)
{
    if (device->cluster_size == 0 || profile->is_flow) {
        return "the device has none";
    }
    if (device->cluster == BT_CLUSTER_OFF) {
        return "BATON_CLUSTER rules it out";
    }
    if (plain->sizes.task_count == 1) {
        return "one workgroup holds the whole solve";
    }
    return fits_cluster(device, profile, device->cluster_size, 0) ? NULL : too_large;
}

// The faster of the plan's two forms.
static candidate weigh(const bt_device *device, const bt_profile *profile, int merge_log2)
{
    candidate plain = predict(device, profile, merge_log2, false);
    plain.on_cluster = why_no_cluster(device, profile, &plain);
    if (plain.on_cluster != NULL) {
        return plain;
    }
    candidate clustered = predict(device, profile, merge_log2, true);
    const int64_t tasks = merge_log2 == SLICES
                              ? bt_divide_up(profile->heads[profile->levels].first_slice,
                                             BT_GROUP_SIZE / device->wave_size)
                              : clustered.sizes.task_count;
    int groups = device->cluster_size;
    while (groups > 2 && groups / 2 >= tasks) {
        groups /= 2;
    }
    const bool forced = device->cluster == BT_CLUSTER_ON;
    if (!fits_cluster(device, profile, groups, clustered.sizes.largest)) {
        plain.on_cluster = too_large;
        return plain;
    }
    if (!clustered.prediction.usable ||
        (!forced && clustered.prediction.time >= plain.prediction.time)) {
        plain.on_cluster = "not predicted to be faster";
        return plain;
    }
    clustered.prediction.cluster = groups;
    clustered.on_cluster = forced ? "BATON_CLUSTER asks for it" : "predicted to be faster";
    return clustered;
}

static bool is_allowed(const bt_device *device, const bt_profile *profile, int merge_log2)
{
    const bool one_range = (profile->ranges - 1) >> merge_log2 == 0;
    return device->plan != BT_PLAN_SLICES &&
           (profile->ranges == 1 || device->plan != (one_range ? BT_PLAN_TILES : BT_PLAN_BANDS));
}

rocsparse_status bt_schedule_create(const bt_device *device, const bt_profile *profile,
                                    bt_schedule *schedule, bt_forecast *forecast)
{
    candidate best = weigh(device, profile, SLICES);
    forecast->predictions[forecast->count++] = best.prediction;
    double shortest = device->plan == BT_PLAN_AUTO ? best.prediction.time : INFINITY;
    for (int merge_log2 = 0; merge_log2 == 0 || (profile->ranges - 1) >> (merge_log2 - 1) > 0;
         merge_log2++) {
        if (!is_allowed(device, profile, merge_log2)) {
            continue;
        }
        const candidate cells = weigh(device, profile, merge_log2);
        if (cells.prediction.usable && cells.prediction.time < shortest) {
            shortest = cells.prediction.time;
            best = cells;
            forecast->chosen = forecast->count;
        }
        forecast->predictions[forecast->count++] = cells.prediction;
    }
    forecast->on_cluster = best.on_cluster;
    *schedule = best.sizes;
    const bt_sweep_rules rules = rules_for(device, profile, best.prediction.cluster > 0);
    return schedule->lanes > 0 ? bt_write_schedule(profile, &rules, schedule)
                               : rocsparse_status_success;
}

void bt_schedule_free(bt_schedule *schedule)
{
    free(schedule->tasks);
    free(schedule->seatings);
}
