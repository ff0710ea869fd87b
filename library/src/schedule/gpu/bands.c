#include "schedule/gpu/bands.h"

#include "runtime/gpu/launch.h"

#include <stdlib.h>

typedef struct {
    int items;
    int last_level_start; // the first item of its latest level
    int depth;
    int barriers;
    double time;
} open_cell;

// A stage's tasks wait only for those of earlier stages, and for earlier slices of their own.
typedef struct {
    bt_task task;
    int64_t stage;
    int32_t number; // in the order of their making
} staged_task;

typedef struct {
    const bt_profile *profile;
    bt_band_rules rules;
    bt_effort effort;
    open_cell cells[BT_MOST_RANGES];
    double finish[BT_MOST_RANGES];
    double slices_finish; // which every later cell waits for
    int64_t band_start;   // the open band's first level, or -1
    int64_t stage;
    int64_t open_slices; // the first slice that no task has yet, or -1
    bt_cell_plan plan;
    staged_task *staged; // NULL while predicting
} cutter;

static void add_task(cutter *cut, bt_task task, int64_t stage)
{
    if (cut->staged != NULL) {
        cut->staged[cut->plan.task_count] = (staged_task){task, stage, cut->plan.task_count};
    }
    cut->plan.task_count++;
}

// While a band is open, its levels count their items from the start of their cells.
static void place_band(cutter *cut, const int32_t *first_items, int64_t end_level)
{
    const bt_profile *profile = cut->profile;
    for (int64_t level = cut->band_start; cut->staged != NULL && level < end_level; level++) {
        for (int32_t k = profile->first_width[level]; k < profile->first_width[level + 1]; k++) {
            const int range = profile->widths[k].range;
            cut->plan.placements[level * profile->ranges + range].first_item += first_items[range];
        }
    }
}

// A cell may wait for any cell of the same or an earlier band and range.
static void close_band(cutter *cut, int64_t end_level)
{
    if (cut->band_start < 0) {
        return;
    }
    bt_cell_plan *plan = &cut->plan;
    int32_t first_items[BT_MOST_RANGES];
    double time = cut->slices_finish;
    for (int range = 0; range < plan->ranges; range++) {
        const open_cell cell = cut->cells[range];
        time = time > cut->finish[range] ? time : cut->finish[range];
        first_items[range] = (int32_t)plan->item_count;
        if (cell.items > 0) {
            time += cut->rules.costs.crossing + cell.time;
            cut->effort.busy +=
                cut->rules.costs.cell_load + cell.items * cut->rules.costs.cell_lane + cell.time;
            add_task(cut,
                     (bt_task){.first_item = (int32_t)plan->item_count,
                               .items = cell.items,
                               .barriers = cell.barriers},
                     cut->stage + range);
            plan->item_count += cell.items;
            plan->most_items = cell.items > plan->most_items ? cell.items : plan->most_items;
            cut->cells[range] = (open_cell){0};
        }
        cut->finish[range] = time;
    }
    place_band(cut, first_items, end_level);
    cut->stage++;
    cut->band_start = -1;
}

// Slices wait for every range before them, and every range after them waits for the slices.
static void close_slices(cutter *cut, int64_t level)
{
    if (cut->open_slices < 0) {
        return;
    }
    const int64_t end = cut->profile->heads[level].first_slice;
    const int waves = BT_GROUP_SIZE / cut->rules.wave_size;
    cut->stage += cut->plan.ranges - 1;
    for (int64_t first = cut->open_slices; first < end; first += waves) {
        const int32_t count = end - first < waves ? (int32_t)(end - first) : waves;
        add_task(cut, (bt_task){.first_slice = (int32_t)first, .slices = count}, cut->stage);
        cut->effort.busy += cut->rules.costs.slice_task;
    }
    cut->stage++;
    cut->open_slices = -1;
}

static void record_placement(cutter *cut, int64_t level, int range, bt_placement placement)
{
    if (cut->staged != NULL) {
        cut->plan.placements[level * cut->plan.ranges + range] = placement;
    }
}

static double latest_finish(const cutter *cut)
{
    const double cells = cut->finish[cut->plan.ranges - 1];
    return cells > cut->slices_finish ? cells : cut->slices_finish;
}

static void add_as_slices(cutter *cut, int64_t level, double time)
{
    close_band(cut, level);
    if (cut->open_slices < 0) {
        cut->open_slices = cut->profile->heads[level].first_slice;
    }
    cut->slices_finish = latest_finish(cut) + time;
    const bt_profile *profile = cut->profile;
    for (int32_t k = profile->first_width[level]; k < profile->first_width[level + 1]; k++) {
        record_placement(cut, level, profile->widths[k].range, (bt_placement){.first_item = -1});
    }
}

// Summing a node's lanes takes a shuffle for each doubling.
static double sum_time(const bt_costs *costs, unsigned most_lanes)
{
    return costs->shuffle * __builtin_ctz(most_lanes);
}

// The polls of a level's lanes get in each other's way.
double bt_slices_time(const bt_costs *costs, bt_width level)
{
    const int doublings = 31 - __builtin_clz(level.lanes);
    return costs->slice_level + sum_time(costs, level.most_lanes) + doublings * costs->slice_crowd +
           level.lanes * costs->slice_lane;
}

static double step_time(const bt_costs *costs, bt_width width)
{
    return costs->step + (double)width.lanes * costs->step_lane + sum_time(costs, width.most_lanes);
}

// A node's lanes sum by shuffles, so they start at a multiple of their number.
static int next_start(const open_cell *cell, bt_width width)
{
    return (cell->items + width.most_lanes - 1) & -width.most_lanes;
}

static bt_placement add_to_cell(const cutter *cut, open_cell *cell, bt_width width)
{
    const int start = next_start(cell, width);
    cell->items = start + (int)width.lanes;
    // No barrier is needed where one wave holds all of this level and of the one before.
    cell->barriers +=
        cell->depth > 0 && (cell->last_level_start ^ (cell->items - 1)) >= cut->rules.wave_size;
    cell->last_level_start = start;
    cell->time += step_time(&cut->rules.costs, width);
    return (bt_placement){start, (uint16_t)cell->depth++, (uint8_t)cell->barriers,
                          (uint8_t)width.most_lanes};
}

static void add_to_cells(cutter *cut, int64_t level)
{
    const bt_width *first = cut->profile->widths + cut->profile->first_width[level];
    const bt_width *end = cut->profile->widths + cut->profile->first_width[level + 1];
    close_slices(cut, level);
    for (const bt_width *width = first; width < end; width++) {
        if (next_start(&cut->cells[width->range], *width) + (int)width->lanes >
            cut->rules.capacity) {
            close_band(cut, level);
        }
    }
    cut->band_start = cut->band_start < 0 ? level : cut->band_start;
    for (const bt_width *width = first; width < end; width++) {
        record_placement(cut, level, width->range,
                         add_to_cell(cut, &cut->cells[width->range], *width));
    }
}

// Of all the level's ranges together. `widest` gets the most lanes that one has.
static bt_width measure_level(const bt_profile *profile, int64_t level, uint32_t *widest)
{
    bt_width whole = {0};
    *widest = 0;
    for (int32_t k = profile->first_width[level]; k < profile->first_width[level + 1]; k++) {
        const bt_width width = profile->widths[k];
        *widest = width.lanes > *widest ? width.lanes : *widest;
        whole = bt_joined_width(whole, width);
    }
    return whole;
}

static void add_level(cutter *cut, int64_t level)
{
    const bt_costs *costs = &cut->rules.costs;
    bt_width widest;
    const bt_width whole = measure_level(cut->profile, level, &widest.lanes);
    widest.most_lanes = whole.most_lanes;
    const double as_slices = bt_slices_time(costs, whole);
    const double as_cells =
        step_time(costs, widest) + costs->crossing * widest.lanes / cut->rules.capacity;
    // Leaving the cells and coming back costs a crossing.
    const double change = cut->open_slices < 0 ? costs->crossing / 2 : 0;
    if (cut->profile->heads[level].long_terms > 0 || widest.lanes > (uint32_t)cut->rules.capacity ||
        (!cut->rules.forced && as_slices + change < as_cells)) {
        add_as_slices(cut, level, as_slices);
        cut->effort.slice_levels++;
        cut->effort.slice_lanes += whole.lanes;
    } else {
        add_to_cells(cut, level);
    }
}

static void cut_levels(cutter *cut)
{
    const bt_profile *profile = cut->profile;
    for (int64_t level = 0; level < profile->levels; level++) {
        add_level(cut, level);
    }
    close_band(cut, profile->levels);
    close_slices(cut, profile->levels);
    cut->effort.latency = latest_finish(cut);
}

static cutter start_cutting(const bt_profile *profile, const bt_band_rules *rules)
{
    return (cutter){
        .profile = profile,
        .rules = *rules,
        .band_start = -1,
        .open_slices = -1,
        .plan = {.range_log2 = profile->range_log2, .ranges = profile->ranges},
    };
}

bt_effort bt_weigh_cells(const bt_profile *profile, const bt_band_rules *rules, bt_cell_plan *sizes)
{
    cutter cut = start_cutting(profile, rules);
    cut_levels(&cut);
    *sizes = cut.plan;
    return cut.effort;
}

bt_effort bt_weigh_slices(const bt_profile *profile, const bt_costs *costs)
{
    bt_effort effort = {.slice_levels = profile->levels};
    for (int64_t level = 0; level < profile->levels; level++) {
        uint32_t widest = 0;
        const bt_width whole = measure_level(profile, level, &widest);
        effort.latency += bt_slices_time(costs, whole);
        effort.slice_lanes += whole.lanes;
    }
    return effort;
}

static int by_stage(const void *left, const void *right)
{
    const staged_task *a = left;
    const staged_task *b = right;
    if (a->stage != b->stage) {
        return a->stage < b->stage ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

// Tickets follow the stages, so the cells that can run together are resident together. A task's
// gate lies in the last task that is two stages back.
static void order_tasks(staged_task *staged, bt_cell_plan *plan)
{
    qsort(staged, plan->task_count, sizeof *staged, by_stage);
    int32_t gate = -1;

    for (int32_t i = 0; i < plan->task_count; i++) {
        while (staged[gate + 1].stage + 2 <= staged[i].stage) {
            gate++;
        }
        plan->tasks[i] = staged[i].task;
        plan->gate_tasks[i] = gate;
    }
}

rocsparse_status bt_write_cell_plan(bt_arena *arena, const bt_profile *profile,
                                    const bt_band_rules *rules, bt_cell_plan *plan)
{
    cutter cut = start_cutting(profile, rules);
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(cut.staged, plan->task_count),
                           BT_ARRAY(cut.plan.tasks, plan->task_count),
                           BT_ARRAY(cut.plan.gate_tasks, plan->task_count),
                           BT_ARRAY(cut.plan.placements, profile->levels * profile->ranges)));
    cut_levels(&cut);
    order_tasks(cut.staged, &cut.plan);
    *plan = cut.plan;
    return rocsparse_status_success;
}
