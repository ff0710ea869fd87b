#include "schedule/gpu/bands.h"
#include "schedule/gpu/cluster.h"
#include "schedule/gpu/grid.h"

#include <math.h>

enum { MOST_PROFILES = BT_MOST_PREDICTIONS - 1 };
_Static_assert(BT_MOST_RANGES <= 1 << (MOST_PROFILES - 1), "a forecast holds every halving");

typedef struct {
    bt_prediction prediction;
    bt_cell_plan sizes;
    const char *on_cluster;
} candidate;

// The most items in a cell.
static int cell_capacity(const bt_device *device, const bt_cell_client *client, int needs_per_item)
{
    int items = client->rounds * BT_GROUP_SIZE;
    while (items * needs_per_item > BT_MOST_IMPORTS ||
           bt_cell_bytes(items, needs_per_item, client->value_bytes) + BT_OTHER_SHARED_BYTES >
               (size_t)device->shared_bytes) {
        items -= device->wave_size;
    }
    return items;
}

static bt_band_rules rules_for(const bt_queue *queue, const bt_profile *profile,
                               const bt_cell_client *client)
{
    bt_costs costs = queue->options.costs;
    if (client->divides) {
        costs.slice_level += costs.division;
        costs.step += costs.division;
        costs.slice_lane *= costs.entrywise_weight;
        costs.step_lane *= costs.entrywise_weight;
        costs.cell_lane *= costs.entrywise_weight;
    }
    return (bt_band_rules){costs, cell_capacity(&queue->device, client, profile->needs_per_item),
                           queue->device.wave_size, queue->options.plan != BT_PLAN_AUTO};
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
                          const bt_cell_plan *sizes)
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
static const char *why_no_cluster(const bt_queue *queue, const bt_profile *profile,
                                  const bt_cell_client *client, const bt_cell_plan *sizes)
{
    const bt_device *device = &queue->device;
    if (device->cluster_size == 0 || !client->can_skip_reset) {
        return "the device has none";
    }
    if (queue->options.cluster == BT_CLUSTER_OFF) {
        return "BATON_CLUSTER rules it out";
    }
    if (sizes->task_count == 1) {
        return "one workgroup holds the whole solve";
    }
    bt_cluster_layout layout;
    const size_t bytes = bt_lay_out_cluster(
        device, cluster_groups(device, profile, sizes), profile->nodes,
        bt_cell_bytes(sizes->most_items, profile->needs_per_item, sizeof(double)), sizeof(double),
        &layout);
    return bytes > 0 ? NULL : "the results do not fit its shared memory";
}

// The plan in device memory or, if that is better, in a cluster. Slices have no `sizes`.
static candidate predict(const bt_queue *queue, const bt_profile *profile,
                         const bt_cell_client *client, bt_effort effort, bt_cell_plan sizes)
{
    const bt_device *device = &queue->device;
    const bt_costs *costs = &queue->options.costs;
    const double staging = sizes.ranges > 0 ? costs->staging : 0;
    const double reset = sizes.task_count == 1 && client->can_skip_reset ? 0 : costs->reset;
    candidate made = {
        .prediction = {.ranges = sizes.ranges,
                       .usable = sizes.ranges == 0 || sizes.item_count > 0,
                       .time = reset + staging + time_on(device->compute_units, effort)},
        .sizes = sizes,
        .on_cluster = why_no_cluster(queue, profile, client, &sizes),
    };
    if (made.on_cluster != NULL) {
        return made;
    }
    effort.latency += (double)effort.slice_levels * (costs->cluster_level - costs->slice_level) +
                      (double)effort.slice_lanes * (costs->cluster_lane - costs->slice_lane);
    const double time = staging + time_on(device->cluster_size, effort);
    const bool forced = queue->options.cluster == BT_CLUSTER_ON;
    made.on_cluster = "not predicted to be faster";
    if (forced || time < made.prediction.time) {
        made.prediction.time = time;
        made.prediction.cluster = cluster_groups(device, profile, &sizes);
        made.on_cluster = forced ? "BATON_CLUSTER asks for it" : "predicted to be faster";
    }
    return made;
}

// Joins the ranges in pairs.
static bt_profile halved(const bt_profile *fine, bt_width *widths)
{
    bt_profile coarse = *fine;
    coarse.range_log2++;
    coarse.ranges = (fine->ranges + 1) / 2;
    coarse.widths = widths;
    for (int64_t level = 0; level < fine->levels; level++) {
        const bt_width *from = fine->widths + level * fine->ranges;
        for (int range = 0; range < fine->ranges; range += 2) {
            const bt_width first = from[range];
            const bt_width second = range + 1 < fine->ranges ? from[range + 1] : (bt_width){0};
            *widths++ = (bt_width){first.lanes + second.lanes, first.most_lanes > second.most_lanes
                                                                   ? first.most_lanes
                                                                   : second.most_lanes};
        }
    }
    return coarse;
}

static bool is_allowed(bt_plan_choice asked, int ranges, bool has_choice)
{
    return asked != BT_PLAN_SLICES &&
           (!has_choice || asked != (ranges == 1 ? BT_PLAN_TILES : BT_PLAN_BANDS));
}

// Each of the profiles has half the ranges of the one before.
static rocsparse_status choose_plan(bt_arena *arena, const bt_profile *profiles, int count,
                                    const bt_cell_client *client, bt_cell_plan *plan,
                                    bt_forecast *forecast)
{
    const bt_queue *queue = arena->queue;
    const bt_band_rules rules = rules_for(queue, profiles, client);
    candidate best =
        predict(queue, profiles, client, bt_weigh_slices(&profiles[count - 1], &rules.costs),
                (bt_cell_plan){0});
    const bt_profile *best_profile = NULL;
    forecast->predictions[forecast->count++] = best.prediction;
    double shortest = rules.forced ? INFINITY : best.prediction.time;
    for (const bt_profile *profile = profiles; profile < profiles + count; profile++) {
        if (!is_allowed(queue->options.plan, profile->ranges, count > 1)) {
            continue;
        }
        bt_cell_plan sizes;
        const bt_effort effort = bt_weigh_cells(profile, &rules, &sizes);
        const candidate cells = predict(queue, profile, client, effort, sizes);
        if (cells.prediction.usable && cells.prediction.time < shortest) {
            shortest = cells.prediction.time;
            best = cells;
            best_profile = profile;
            forecast->chosen = forecast->count;
        }
        forecast->predictions[forecast->count++] = cells.prediction;
    }
    forecast->on_cluster = best.on_cluster;
    *plan = best.sizes;
    return best_profile != NULL ? bt_write_cell_plan(arena, best_profile, &rules, plan)
                                : rocsparse_status_success;
}

rocsparse_status bt_choose_cells(bt_arena *arena, const bt_profile *profile,
                                 const bt_cell_client *client, bt_cell_plan *plan,
                                 bt_forecast *forecast)
{
    bt_width *next = NULL; // all the halves have fewer than twice the ranges
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(next, profile->levels * (2 * profile->ranges - 1))));
    bt_profile profiles[MOST_PROFILES];
    profiles[0] = *profile;
    int count = 1;
    for (; profiles[count - 1].ranges > 1; count++) {
        profiles[count] = halved(&profiles[count - 1], next);
        next += profile->levels * profiles[count].ranges;
    }
    return choose_plan(arena, profiles, count, client, plan, forecast);
}
