#include "schedule/gpu/supernodes.h"

#include "schedule/gpu/bands.h"

typedef struct {
    int64_t end; // past its last level
    double time;
    double as_slices;
} supernode;

static void add_task(bt_supernodes *plan, bt_supernode_task task)
{
    if (plan->tasks != NULL) {
        plan->tasks[plan->task_count] = task;
    }
    plan->task_count++;
}

static void add_slices(const bt_device *device, int32_t first, int32_t end, bt_supernodes *plan)
{
    const int waves = BT_GROUP_SIZE / device->wave_size;
    for (; first < end; first += waves) {
        const int count = end - first < waves ? end - first : waves;
        add_task(plan, (bt_supernode_task){.first = first, .slices = (uint8_t)count});
    }
}

// The most levels from `first` on that fit. A row has fewer lanes here than in a slice, so a hub is
// left out unless it can sum its early terms in the time that has `elapsed`.
static supernode longest_supernode(const bt_costs *costs, const bt_profile *profile, int64_t first,
                                   double elapsed)
{
    const bt_level_head *heads = profile->heads;
    supernode found = {.end = first};
    for (; found.end < profile->levels; found.end++) {
        const uint64_t rounds = heads[found.end].long_terms / BT_SUPERNODE_ROUND;
        if (heads[found.end + 1].first_slot - heads[first].first_slot > BT_SUPERNODE_ROWS ||
            (double)rounds * costs->supernode_round > elapsed) {
            break;
        }
        found.time = costs->supernode_crossing +
                     (heads[found.end].first_slot - heads[first].first_slot) * costs->supernode_row;
        found.as_slices += bt_slices_time(costs, profile->widths[found.end]);
    }
    return found;
}

double bt_cut_supernodes(const bt_queue *queue, const bt_profile *profile, bt_supernodes *plan)
{
    const bt_costs *costs = &queue->options.costs;
    const bt_level_head *heads = profile->heads;
    *plan = (bt_supernodes){.tasks = plan->tasks};
    int32_t open_slices = 0; // the first that no task has yet
    double time = 0;
    for (int64_t level = 0; level < profile->levels; plan->stages++) {
        const supernode next = longest_supernode(costs, profile, level, time);
        if (next.end < level + 2 || next.time >= next.as_slices) {
            time += bt_slices_time(costs, profile->widths[level++]);
            continue;
        }
        const int32_t first = heads[level].first_slot;
        add_slices(&queue->device, open_slices, heads[level].first_slice, plan);
        add_task(plan,
                 (bt_supernode_task){.first = first,
                                     .rows = (uint8_t)(heads[next.end].first_slot - first),
                                     .steps = (uint8_t)(heads[next.end - 1].first_slot - first)});
        time += next.time;
        level = next.end;
        open_slices = heads[level].first_slice;
    }
    if (plan->task_count > 0) {
        add_slices(&queue->device, open_slices, heads[profile->levels].first_slice, plan);
    }
    return time;
}
