#include "schedule/gpu/bands.h"
#include "schedule/gpu/cluster.h"
#include "schedule/gpu/grid.h"
#include "schedule/gpu/supernodes.h"

#include <math.h>

_Static_assert(BT_MOST_RANGES <= 1 << (BT_MOST_PREDICTIONS - 3), "a forecast holds every halving");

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

static double block_weight(const bt_costs *costs, const bt_cell_client *client)
{
    return 1 + client->further_rows * costs->block_weight;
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
    if (client->further_rows > 0) {
        const double weight = block_weight(&costs, client);
        costs.slice_level += costs.block_slice;
        costs.cluster_level += costs.block_slice;
        costs.crossing += client->further_rows * costs.block_crossing;
        costs.step += client->further_rows * costs.block_step;
        costs.staging += client->further_rows * costs.block_staging;
        costs.step_lane *= weight;
        costs.slice_lane *= weight * weight; // these load whole blocks
        costs.cell_lane *= weight * weight;
        costs.cluster_lane *= weight * weight;
    }
    return (bt_band_rules){costs, cell_capacity(&queue->device, client, profile->needs_per_item),
                           queue->device.wave_size, queue->options.plan != BT_PLAN_AUTO};
}

// Without cells, blocks take kernels of their own. Those load better, but give a hub few lanes.
static bt_effort weigh_block_slices(const bt_profile *profile, const bt_cell_client *client,
                                    bt_costs costs)
{
    costs.slice_level += costs.block_slice;
    costs.slice_lane *= block_weight(&costs, client);
    bt_effort effort = bt_weigh_slices(profile, &costs);
    double longest = 0;
    for (int64_t level = 0; level < profile->levels; level++) {
        longest = fmax(longest, (double)profile->heads[level].long_terms);
    }
    effort.latency += longest / BT_BLOCK_ROUND * costs.block_level;
    return effort;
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
    if (client->further_rows > 0 && sizes->ranges == 0) {
        return "blocks take one only with cells";
    }
    const size_t result_bytes = (1 + client->further_rows) * sizeof(double);
    bt_cluster_layout layout;
    const size_t bytes =
        bt_lay_out_cluster(device, cluster_groups(device, profile, sizes), profile->nodes,
                           bt_cell_bytes(sizes->most_items, profile->needs_per_item, result_bytes),
                           result_bytes, &layout);
    return bytes > 0 ? NULL : "the results do not fit its shared memory";
}

// The plan in device memory or, if that is better, in a cluster. Slices have no `sizes`.
static candidate predict(const bt_queue *queue, const bt_profile *profile,
                         const bt_cell_client *client, const bt_costs *costs, bt_effort effort,
                         bt_cell_plan sizes)
{
    const bt_device *device = &queue->device;
    const double staging = sizes.ranges > 0 ? costs->staging : 0;
    const double reset = sizes.task_count == 1 && client->can_skip_reset ? 0 : costs->reset;
    candidate made = {
        .prediction = {.ranges = sizes.ranges,
                       .usable = sizes.ranges == 0 || sizes.item_count > 0,
                       .time = reset + staging +
                               bt_time_on(device->compute_units, effort.latency, effort.busy),
                       .latency = staging + effort.latency,
                       .busy = effort.busy},
        .sizes = sizes,
        .on_cluster = why_no_cluster(queue, profile, client, &sizes),
    };
    if (made.on_cluster != NULL) {
        return made;
    }
    effort.latency += (double)effort.slice_levels * (costs->cluster_level - costs->slice_level) +
                      (double)effort.slice_lanes * (costs->cluster_lane - costs->slice_lane);
    const double time = staging + bt_time_on(device->cluster_size, effort.latency, effort.busy);
    const bool forced = queue->options.cluster == BT_CLUSTER_ON;
    made.on_cluster = "not predicted to be faster";
    if (forced || time < made.prediction.time) {
        made.prediction.time = time;
        made.prediction.cluster = cluster_groups(device, profile, &sizes);
        made.on_cluster = forced ? "BATON_CLUSTER asks for it" : "predicted to be faster";
    }
    return made;
}

// Joins each 2^log2 ranges. `coarse` has its arrays already, which may be those of `fine`.
static void join_ranges(const bt_profile *fine, int log2, bt_profile *coarse)
{
    bt_width *widths = coarse->widths;
    int32_t count = 0;
    int32_t next = 0;
    for (int64_t level = 0; level < fine->levels; level++) {
        const int32_t end = fine->first_width[level + 1];
        coarse->first_width[level] = count;
        while (next < end) {
            bt_width joined = {.range = fine->widths[next].range >> log2};
            for (; next < end && fine->widths[next].range >> log2 == joined.range; next++) {
                joined = bt_joined_width(joined, fine->widths[next]);
            }
            widths[count++] = joined;
        }
    }
    coarse->first_width[fine->levels] = count;
    coarse->range_log2 = fine->range_log2 + log2;
    coarse->ranges = ((fine->ranges - 1) >> log2) + 1;
}

static bool is_allowed(bt_plan_choice asked, int ranges, bool has_choice)
{
    return asked != BT_PLAN_SLICES &&
           (!has_choice || asked != (ranges == 1 ? BT_PLAN_TILES : BT_PLAN_BANDS));
}

// Adds a prediction to the forecast, and chooses it if it is the best so far.
static void consider(candidate next, double *shortest, candidate *best, bt_forecast *forecast)
{
    if (next.prediction.usable && next.prediction.time < *shortest) {
        *shortest = next.prediction.time;
        *best = next;
        forecast->chosen = forecast->count;
    }
    forecast->predictions[forecast->count++] = next.prediction;
}

// Short rows are better off in cells, whose levels cost no more for being a few rows wide.
static bool considers_supernodes(const bt_options *options, const bt_profile *profile,
                                 const bt_cell_client *client)
{
    return client->takes_supernodes && options->plan == BT_PLAN_AUTO &&
           options->cluster != BT_CLUSTER_ON &&
           (double)profile->terms >= options->costs.supernode_terms * (double)profile->nodes;
}

static candidate predict_supernodes(const bt_queue *queue, const bt_profile *whole)
{
    const bt_costs *costs = &queue->options.costs;
    candidate made = {.on_cluster = "supernodes use none"};
    const double latency = bt_cut_supernodes(queue, whole, &made.sizes.supernodes);
    const int32_t tasks = made.sizes.supernodes.task_count;
    const double rounds = (double)whole->terms / (BT_SUPERNODE_ROWS * BT_SUPERNODE_ROUND);
    made.prediction =
        (bt_prediction){.has_supernodes = true,
                        .usable = tasks > 0,
                        .time = costs->reset + latency,
                        .latency = latency,
                        .busy = tasks * costs->slice_task + rounds * costs->supernode_round};
    return made;
}

// `coarse` is room for the profile with fewer ranges.
static rocsparse_status choose_plan(bt_arena *arena, const bt_profile *fine, bt_profile *coarse,
                                    const bt_cell_client *client, bt_cell_plan *plan,
                                    bt_forecast *forecast)
{
    const bt_queue *queue = arena->queue;
    const bt_band_rules rules = rules_for(queue, fine, client);
    const bt_effort as_slices = client->further_rows > 0
                                    ? weigh_block_slices(fine, client, queue->options.costs)
                                    : bt_weigh_slices(fine, &rules.costs);
    candidate best = predict(queue, fine, client, &rules.costs, as_slices, (bt_cell_plan){0});
    forecast->predictions[forecast->count++] = best.prediction;
    double shortest = rules.forced ? INFINITY : best.prediction.time;
    const bt_profile *profile = fine;
    for (;; profile = coarse) {
        if (is_allowed(queue->options.plan, profile->ranges, fine->ranges > 1)) {
            bt_cell_plan sizes;
            const bt_effort effort = bt_weigh_cells(profile, &rules, &sizes);
            consider(predict(queue, profile, client, &rules.costs, effort, sizes), &shortest, &best,
                     forecast);
        }
        if (profile->ranges == 1) {
            break;
        }
        join_ranges(profile, 1, coarse);
    }
    if (considers_supernodes(&queue->options, fine, client)) {
        consider(predict_supernodes(queue, profile), &shortest, &best, forecast);
    }
    forecast->on_cluster = best.on_cluster;
    *plan = best.sizes;
    if (best.prediction.has_supernodes) {
        BT_TRY(
            BT_TAKE_ON_HOST(arena, BT_ARRAY(plan->supernodes.tasks, plan->supernodes.task_count)));
        (void)bt_cut_supernodes(queue, profile, &plan->supernodes);
    } else if (plan->ranges > 0) {
        join_ranges(fine, plan->range_log2 - fine->range_log2, coarse);
        BT_TRY(bt_write_cell_plan(arena, coarse, &rules, plan));
    }
    return rocsparse_status_success;
}

rocsparse_status bt_choose_cells(bt_arena *arena, const bt_profile *profile,
                                 const bt_cell_client *client, bt_cell_plan *plan,
                                 bt_forecast *forecast)
{
    bt_profile coarse = *profile;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(coarse.widths, profile->first_width[profile->levels]),
                           BT_ARRAY(coarse.first_width, profile->levels + 1)));
    return choose_plan(arena, profile, &coarse, client, plan, forecast);
}
