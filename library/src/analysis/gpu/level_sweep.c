#include "analysis/gpu/level_sweep.h"

#include "common/gpu/launch.h"

#include <stdlib.h>

typedef struct {
    int lanes;
    int last_level; // its first lane
    int depth;
    int barriers;
    double time;
} open_cell;

// A stage's tasks wait only for those of earlier stages, and for earlier slices of their own.
typedef struct {
    bt_task task;
    int64_t stage;
} staged_task;

typedef struct {
    const bt_profile *profile;
    bt_sweep_rules rules;
    bt_effort effort;
    open_cell cells[BT_MOST_RANGES];
    double finish[BT_MOST_RANGES];
    int64_t band_start; // the open band's first level, or -1
    int64_t stage;
    int64_t open_slices; // the first slice that no task has yet, or -1
    bt_schedule schedule;
    staged_task *staged; // NULL while predicting
} sweep;

static void add_task(sweep *run, bt_task task, int64_t stage)
{
    if (run->staged != NULL) {
        run->staged[run->schedule.task_count] = (staged_task){task, stage};
    }
    run->schedule.task_count++;
}

// The open cells' levels know their lanes only from the start of their cell.
static void seat_cell(sweep *run, int range, int64_t end_level)
{
    const bt_schedule *schedule = &run->schedule;
    for (int64_t level = run->band_start; run->staged != NULL && level < end_level; level++) {
        schedule->seatings[level * schedule->ranges + range].first_lane += (int32_t)schedule->lanes;
    }
}

// A cell may wait for any cell of the same or an earlier band and range.
static void close_band(sweep *run, int64_t end_level)
{
    if (run->band_start < 0) {
        return;
    }
    bt_schedule *schedule = &run->schedule;
    double time = 0;
    for (int range = 0; range < schedule->ranges; range++) {
        const open_cell cell = run->cells[range];
        time = time > run->finish[range] ? time : run->finish[range];
        if (cell.lanes > 0) {
            time += run->rules.costs.crossing + cell.time;
            run->effort.busy +=
                run->rules.costs.cell_load + cell.lanes * run->rules.costs.cell_lane + cell.time;
            seat_cell(run, range, end_level);
            add_task(run,
                     (bt_task){.first = (int32_t)schedule->lanes,
                               .lanes = cell.lanes,
                               .barriers = cell.barriers},
                     run->stage + range);
            schedule->lanes += cell.lanes;
            schedule->largest = cell.lanes > schedule->largest ? cell.lanes : schedule->largest;
        }
        run->finish[range] = time;
        run->cells[range] = (open_cell){0};
    }
    run->stage++;
    run->band_start = -1;
}

// Slices wait for every range before them, and every range after them waits for the slices.
static void close_slices(sweep *run, int64_t level)
{
    if (run->open_slices < 0) {
        return;
    }
    const int64_t end = run->profile->heads[level].first_slice;
    const int waves = BT_GROUP_SIZE / run->rules.wave_size;
    run->stage += run->schedule.ranges - 1;
    for (int64_t first = run->open_slices; first < end; first += waves) {
        const int32_t count = end - first < waves ? (int32_t)(end - first) : waves;
        add_task(run, (bt_task){.first = (int32_t)first, .slices = count}, run->stage);
        run->effort.busy += run->rules.costs.slice_task;
    }
    run->stage++;
    run->open_slices = -1;
}

static void record_seating(sweep *run, int64_t level, int range, bt_seating seating)
{
    if (run->staged != NULL) {
        run->schedule.seatings[level * run->schedule.ranges + range] = seating;
    }
}

static void add_as_slices(sweep *run, int64_t level, double time)
{
    close_band(run, level);
    if (run->open_slices < 0) {
        run->open_slices = run->profile->heads[level].first_slice;
    }
    time += run->finish[run->schedule.ranges - 1];
    for (int range = 0; range < run->schedule.ranges; range++) {
        run->finish[range] = time;
        record_seating(run, level, range, (bt_seating){.first_lane = -1});
    }
}

// Summing a row's lanes takes a shuffle for each doubling.
static double sum_time(const bt_costs *costs, uint64_t most_lanes)
{
    return most_lanes > 1 ? costs->shuffle * __builtin_ctzll(most_lanes) : 0;
}

// The polls of a level's lanes get in each other's way.
static double slices_time(const bt_costs *costs, uint64_t lanes, uint64_t most_lanes)
{
    const int doublings = 63 - __builtin_clzll(lanes | 1);
    return costs->slice_level + sum_time(costs, most_lanes) + doublings * costs->slice_crowd +
           (double)lanes * costs->slice_lane;
}

static double step_time(const bt_costs *costs, bt_tally width)
{
    return costs->step + (double)width.lanes * costs->step_lane + sum_time(costs, width.most_lanes);
}

// A row's lanes sum by shuffles, so they start at a multiple of their number.
static int next_start(const open_cell *cell, bt_tally width)
{
    return width.lanes > 0 ? (cell->lanes + (int)width.most_lanes - 1) & -(int)width.most_lanes
                           : cell->lanes;
}

static bt_seating add_to_cell(const sweep *run, open_cell *cell, bt_tally width)
{
    if (width.lanes == 0) {
        return (bt_seating){0};
    }
    const int start = next_start(cell, width);
    cell->lanes = start + (int)width.lanes;
    cell->barriers +=
        cell->depth > 0 && (cell->last_level ^ (cell->lanes - 1)) >= run->rules.wave_size;
    cell->last_level = start;
    cell->time += step_time(&run->rules.costs, width);
    return (bt_seating){start, (uint16_t)cell->depth++, (uint8_t)cell->barriers,
                        (uint8_t)width.most_lanes};
}

static void add_to_cells(sweep *run, int64_t level, const bt_tally *widths)
{
    const int ranges = run->schedule.ranges;
    close_slices(run, level);
    for (int range = 0; range < ranges; range++) {
        if (next_start(&run->cells[range], widths[range]) + (int)widths[range].lanes >
            run->rules.capacity) {
            close_band(run, level);
        }
    }
    run->band_start = run->band_start < 0 ? level : run->band_start;
    for (int range = 0; range < ranges; range++) {
        record_seating(run, level, range, add_to_cell(run, &run->cells[range], widths[range]));
    }
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

// The lanes of all the level's ranges, and in `widest` the most that one has.
static uint64_t measure_level(const bt_profile *profile, int64_t level, bt_tally *widest)
{
    const bt_tally *widths = profile->tallies + level * profile->ranges;
    uint64_t lanes = 0;
    *widest = (bt_tally){0};
    for (int range = 0; range < profile->ranges; range++) {
        widest->lanes = larger(widest->lanes, widths[range].lanes);
        widest->most_lanes = larger(widest->most_lanes, widths[range].most_lanes);
        lanes += widths[range].lanes;
    }
    return lanes;
}

static void add_level(sweep *run, int64_t level)
{
    const bt_profile *profile = run->profile;
    bt_tally widest;
    const uint64_t lanes = measure_level(profile, level, &widest);
    const double as_slices = slices_time(&run->rules.costs, lanes, widest.most_lanes);
    const double as_cells = step_time(&run->rules.costs, widest) +
                            run->rules.costs.crossing * (double)widest.lanes / run->rules.capacity;
    // Leaving the cells and coming back costs a crossing.
    const double change = run->open_slices < 0 ? run->rules.costs.crossing / 2 : 0;
    if (profile->heads[level].has_long_row || widest.lanes > (uint64_t)run->rules.capacity ||
        (!run->rules.forced && as_slices + change < as_cells)) {
        add_as_slices(run, level, as_slices);
        run->effort.slice_levels++;
        run->effort.slice_lanes += (int64_t)lanes;
    } else {
        add_to_cells(run, level, profile->tallies + level * profile->ranges);
    }
}

static void sweep_levels(sweep *run)
{
    const bt_profile *profile = run->profile;
    for (int64_t level = 0; level < profile->levels; level++) {
        add_level(run, level);
    }
    close_band(run, profile->levels);
    close_slices(run, profile->levels);
    run->effort.latency = run->finish[profile->ranges - 1];
}

static sweep start_sweep(const bt_profile *profile, const bt_sweep_rules *rules)
{
    return (sweep){
        .profile = profile,
        .rules = *rules,
        .band_start = -1,
        .open_slices = -1,
        .schedule.ranges = profile->ranges,
    };
}

bt_effort bt_weigh_cells(const bt_profile *profile, const bt_sweep_rules *rules, bt_schedule *sizes)
{
    sweep run = start_sweep(profile, rules);
    sweep_levels(&run);
    *sizes = run.schedule;
    return run.effort;
}

bt_effort bt_weigh_slices(const bt_profile *profile, const bt_costs *costs)
{
    bt_effort effort = {.slice_levels = profile->levels};
    for (int64_t level = 0; level < profile->levels; level++) {
        bt_tally widest;
        const uint64_t lanes = measure_level(profile, level, &widest);
        effort.latency += slices_time(costs, lanes, widest.most_lanes);
        effort.slice_lanes += (int64_t)lanes;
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
    return (a->task.first > b->task.first) - (a->task.first < b->task.first);
}

// Tickets follow the stages, so the cells that can run together are resident together. A task's
// gate is the last task that lies two stages back.
static void order_tasks(staged_task *staged, bt_schedule *schedule)
{
    qsort(staged, schedule->task_count, sizeof *staged, by_stage);
    int32_t gate = -1;

    for (int32_t i = 0; i < schedule->task_count; i++) {
        while (staged[gate + 1].stage + 2 <= staged[i].stage) {
            gate++;
        }
        schedule->tasks[i] = staged[i].task;
        schedule->tasks[i].gate = gate;
    }
}

rocsparse_status bt_write_schedule(const bt_profile *profile, const bt_sweep_rules *rules,
                                   bt_schedule *schedule)
{
    const int32_t task_count = schedule->task_count;
    sweep run = start_sweep(profile, rules);
    run.schedule.merge_log2 = schedule->merge_log2;
    run.staged = malloc(task_count * sizeof *run.staged);
    run.schedule.tasks = malloc(task_count * sizeof *run.schedule.tasks);
    run.schedule.seatings =
        malloc(run.profile->levels * run.schedule.ranges * sizeof *run.schedule.seatings);
    const bool allocated =
        run.staged != NULL && run.schedule.tasks != NULL && run.schedule.seatings != NULL;
    if (allocated) {
        sweep_levels(&run);
        order_tasks(run.staged, &run.schedule);
    }
    free(run.staged);
    *schedule = run.schedule;
    return allocated ? rocsparse_status_success
                     : bt_fail(rocsparse_status_memory_error, "analysis: no host memory to plan");
}
