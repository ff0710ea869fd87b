#include "analysis/gpu/cluster_layout.h"
#include "analysis/gpu/level_sweep.h"
#include "common/gpu/grid.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PROFILES = BT_MOST_PREDICTIONS - 1 };
_Static_assert(BT_MOST_RANGES <= 1 << (MOST_PROFILES - 1), "a forecast holds every halving");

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

static bt_sweep_rules rules_for(const bt_device *device, bool is_flow)
{
    bt_costs costs = device->costs;
    // A flow's lane divides on the critical path, and loads more than a solve's.
    if (is_flow) {
        const double heavier = 1.5;
        costs.slice_level += costs.division;
        costs.step += costs.division;
        costs.slice_lane *= heavier;
        costs.step_lane *= heavier;
        costs.cell_lane *= heavier;
    }
    return (bt_sweep_rules){costs, cell_capacity(device, is_flow), device->wave_size,
                            device->plan != BT_PLAN_AUTO};
}

// Latency and throughput limit together where they are close.
static double time_on(int groups, bt_effort effort)
{
    const double throughput = effort.busy / groups;
    return cbrt(effort.latency * effort.latency * effort.latency +
                throughput * throughput * throughput);
}

// A power of two.
static int cluster_groups(const bt_device *device, const bt_profile *profile,
                          const bt_schedule *sizes)
{
    const int64_t slices = profile->heads[profile->levels].first_slice;
    const int64_t tasks =
        sizes->ranges > 0 ? sizes->task_count : bt_groups_for_waves(device, slices);
    int groups = device->cluster_size;
    while (groups > 2 && groups / 2 >= tasks) {
        groups /= 2;
    }
    return groups;
}

// NULL if a cluster can run the plan.
static const char *why_no_cluster(const bt_device *device, const bt_profile *profile,
                                  const bt_schedule *sizes)
{
    if (device->cluster_size == 0 || profile->is_flow) {
        return "the device has none";
    }
    if (device->cluster == BT_CLUSTER_OFF) {
        return "BATON_CLUSTER rules it out";
    }
    if (sizes->task_count == 1) {
        return "one workgroup holds the whole solve";
    }
    bt_cluster_layout layout;
    const size_t bytes = bt_lay_out_cluster(device, cluster_groups(device, profile, sizes),
                                            profile->rows, sizes->largest, sizeof(double), &layout);
    return bytes > 0 ? NULL : "the results do not fit its shared memory";
}

// The plan in device memory or, if that is better, in a cluster. Slices have no `sizes`.
static candidate predict(const bt_device *device, const bt_profile *profile, bt_effort effort,
                         bt_schedule sizes)
{
    const bt_costs *costs = &device->costs;
    const double staging = sizes.ranges > 0 ? costs->staging : 0;
    const double reset = sizes.task_count == 1 && !profile->is_flow ? 0 : costs->reset;
    candidate made = {
        .prediction = {.ranges = sizes.ranges,
                       .usable = sizes.ranges == 0 || sizes.lanes > 0,
                       .time = reset + staging + time_on(device->compute_units, effort)},
        .sizes = sizes,
        .on_cluster = why_no_cluster(device, profile, &sizes),
    };
    if (made.on_cluster != NULL) {
        return made;
    }
    effort.latency += (double)effort.slice_levels * (costs->cluster_level - costs->slice_level) +
                      (double)effort.slice_lanes * (costs->cluster_lane - costs->slice_lane);
    const double time = staging + time_on(device->cluster_size, effort);
    const bool forced = device->cluster == BT_CLUSTER_ON;
    made.on_cluster = "not predicted to be faster";
    if (forced || time < made.prediction.time) {
        made.prediction.time = time;
        made.prediction.cluster = cluster_groups(device, profile, &sizes);
        made.on_cluster = forced ? "BATON_CLUSTER asks for it" : "predicted to be faster";
    }
    return made;
}

// Joins the ranges in pairs.
static bt_profile halved(const bt_profile *fine, bt_tally *tallies)
{
    bt_profile coarse = *fine;
    coarse.ranges = (fine->ranges + 1) / 2;
    coarse.tallies = tallies;
    for (int64_t level = 0; level < fine->levels; level++) {
        const bt_tally *from = fine->tallies + level * fine->ranges;
        for (int range = 0; range < fine->ranges; range += 2) {
            const bt_tally first = from[range];
            const bt_tally second = range + 1 < fine->ranges ? from[range + 1] : (bt_tally){0};
            *tallies++ = (bt_tally){first.lanes + second.lanes, first.most_lanes > second.most_lanes
                                                                    ? first.most_lanes
                                                                    : second.most_lanes};
        }
    }
    return coarse;
}

static bool is_allowed(const bt_device *device, int ranges, bool has_choice)
{
    return device->plan != BT_PLAN_SLICES &&
           (!has_choice || device->plan != (ranges == 1 ? BT_PLAN_TILES : BT_PLAN_BANDS));
}

// Each of the profiles has half the ranges of the one before.
static rocsparse_status choose_plan(const bt_device *device, const bt_profile *profiles, int count,
                                    bt_schedule *schedule, bt_forecast *forecast)
{
    const bt_sweep_rules rules = rules_for(device, profiles->is_flow);
    candidate best = predict(device, profiles, bt_weigh_slices(&profiles[count - 1], &rules.costs),
                             (bt_schedule){0});
    forecast->predictions[forecast->count++] = best.prediction;
    double shortest = rules.forced ? INFINITY : best.prediction.time;
    for (int merge_log2 = 0; merge_log2 < count; merge_log2++) {
        if (!is_allowed(device, profiles[merge_log2].ranges, count > 1)) {
            continue;
        }
        bt_schedule sizes;
        const bt_effort effort = bt_weigh_cells(&profiles[merge_log2], &rules, &sizes);
        sizes.merge_log2 = merge_log2;
        const candidate cells = predict(device, profiles, effort, sizes);
        if (cells.prediction.usable && cells.prediction.time < shortest) {
            shortest = cells.prediction.time;
            best = cells;
            forecast->chosen = forecast->count;
        }
        forecast->predictions[forecast->count++] = cells.prediction;
    }
    forecast->on_cluster = best.on_cluster;
    *schedule = best.sizes;
    return schedule->lanes > 0
               ? bt_write_schedule(&profiles[schedule->merge_log2], &rules, schedule)
               : rocsparse_status_success;
}

rocsparse_status bt_schedule_create(const bt_device *device, const bt_profile *profile,
                                    bt_schedule *schedule, bt_forecast *forecast)
{
    // All the halves have fewer than twice the ranges.
    bt_tally *memory = malloc(profile->levels * (2 * profile->ranges - 1) * sizeof *memory);
    if (memory == NULL) {
        return bt_fail(rocsparse_status_memory_error, "analysis: no host memory to plan");
    }
    bt_profile profiles[MOST_PROFILES];
    profiles[0] = *profile;
    int count = 1;
    for (bt_tally *next = memory; profiles[count - 1].ranges > 1; count++) {
        profiles[count] = halved(&profiles[count - 1], next);
        next += profile->levels * profiles[count].ranges;
    }
    const rocsparse_status status = choose_plan(device, profiles, count, schedule, forecast);
    free(memory);
    return status;
}

void bt_schedule_free(bt_schedule *schedule)
{
    free(schedule->tasks);
    free(schedule->seatings);
}
