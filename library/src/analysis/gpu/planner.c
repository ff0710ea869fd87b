#include "analysis/gpu/planner.h"

#include "common/gpu/launch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(BT_MOST_RANGES <= 1 << (BT_MOST_PREDICTIONS - 2), "a forecast holds every halving");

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

// One pass over the levels, which cuts them into bands greedily and follows the time along.
typedef struct {
    const bt_profile *profile;
    bt_costs costs;
    int capacity;
    int wave_size;
    bool forced; // every level that fits goes into cells
    open_cell cells[BT_MOST_RANGES];
    double finish[BT_MOST_RANGES];
    int64_t band_start; // the open band's first level, or -1
    int64_t stage;
    int64_t open_slices; // the first slice that no task has yet, or -1
    bt_schedule schedule;
    staged_task *staged; // NULL while predicting
} sweep;

// The most lanes in a cell, whatever the value type.
static int cell_capacity(const bt_device *device)
{
    int lanes = BT_LANES_PER_THREAD * BT_GROUP_SIZE;
    while (bt_cell_bytes(lanes, bt_type_bytes(BT_DOUBLE_COMPLEX)) + BT_OTHER_SHARED_BYTES >
           (size_t)device->shared_bytes) {
        lanes -= device->wave_size;
    }
    return lanes;
}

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
        time = fmax(time, run->finish[range]);
        if (cell.lanes > 0) {
            time += run->costs.crossing + cell.time;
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
    const int waves = BT_GROUP_SIZE / run->wave_size;
    run->stage += run->schedule.ranges - 1;
    for (int64_t first = run->open_slices; first < end; first += waves) {
        const int32_t count = end - first < waves ? (int32_t)(end - first) : waves;
        add_task(run, (bt_task){.first = (int32_t)first, .slices = count}, run->stage);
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
    cell->barriers += cell->depth > 0 && (cell->last_level ^ (cell->lanes - 1)) >= run->wave_size;
    cell->last_level = start;
    cell->time += step_time(&run->costs, width);
    return (bt_seating){start, (uint16_t)cell->depth++, (uint8_t)cell->barriers,
                        (uint8_t)width.most_lanes};
}

static void add_to_cells(sweep *run, int64_t level, const bt_tally *widths)
{
    const int ranges = run->schedule.ranges;
    close_slices(run, level);
    for (int range = 0; range < ranges; range++) {
        if (next_start(&run->cells[range], widths[range]) + (int)widths[range].lanes >
            run->capacity) {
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

static void add_level(sweep *run, int64_t level)
{
    const bt_profile *profile = run->profile;
    bt_tally widths[BT_MOST_RANGES];
    bt_tally widest = {0};
    uint64_t lanes = 0;
    memset(widths, 0, run->schedule.ranges * sizeof *widths);
    for (int fine = 0; fine < profile->ranges; fine++) {
        const bt_tally tally = profile->tallies[level * profile->ranges + fine];
        bt_tally *width = &widths[fine >> run->schedule.merge_log2];
        width->lanes += tally.lanes;
        width->most_lanes = larger(width->most_lanes, tally.most_lanes);
        widest.lanes = larger(widest.lanes, width->lanes);
        widest.most_lanes = larger(widest.most_lanes, tally.most_lanes);
        lanes += tally.lanes;
    }
    const double as_slices = run->costs.slice_level + sum_time(&run->costs, widest.most_lanes) +
                             (double)lanes * run->costs.mixed_lane;
    const double as_cells =
        step_time(&run->costs, widest) + run->costs.crossing * (double)widest.lanes / run->capacity;
    // Leaving the cells and coming back costs a crossing.
    const double change = run->open_slices < 0 ? run->costs.crossing / 2 : 0;
    if (profile->heads[level].has_long_row || widest.lanes > (uint64_t)run->capacity ||
        (!run->forced && as_slices + change < as_cells)) {
        add_as_slices(run, level, as_slices);
    } else {
        add_to_cells(run, level, widths);
    }
}

// Returns the predicted time.
static double sweep_levels(sweep *run)
{
    const bt_profile *profile = run->profile;
    bt_schedule *schedule = &run->schedule;
    for (int64_t level = 0; level < profile->levels; level++) {
        add_level(run, level);
    }
    close_band(run, profile->levels);
    close_slices(run, profile->levels);
    return run->costs.staging + run->finish[schedule->ranges - 1] +
           (double)schedule->lanes * run->costs.cell_lane;
}

static double slices_time(const bt_profile *profile, const bt_costs *costs)
{
    double time = 0;
    for (int64_t level = 0; level < profile->levels; level++) {
        uint64_t most_lanes = 0;
        for (int range = 0; range < profile->ranges; range++) {
            const bt_tally tally = profile->tallies[level * profile->ranges + range];
            most_lanes = larger(most_lanes, tally.most_lanes);
            time += (double)tally.lanes * costs->slice_lane;
        }
        time += costs->slice_level + sum_time(costs, most_lanes);
    }
    return time;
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

static rocsparse_status write_schedule(sweep run, int32_t task_count, bt_schedule *schedule)
{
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

rocsparse_status bt_schedule_create(const bt_device *device, const bt_profile *profile,
                                    bt_schedule *schedule, bt_forecast *forecast)
{
    sweep start = {
        .profile = profile,
        .costs = device->costs,
        .capacity = cell_capacity(device),
        .wave_size = device->wave_size,
        .band_start = -1,
        .forced = device->plan != BT_PLAN_AUTO,
        .open_slices = -1,
    };
    const double as_slices = slices_time(profile, &start.costs);
    forecast->predictions[forecast->count++] = (bt_prediction){0, true, as_slices};
    double shortest = start.forced ? INFINITY : as_slices;
    bt_schedule best = {0};
    for (int merge_log2 = 0;; merge_log2++) {
        const bool one_range = (profile->ranges - 1) >> merge_log2 == 0;
        const bool allowed = device->plan != (one_range ? BT_PLAN_TILES : BT_PLAN_BANDS);
        if (allowed || profile->ranges == 1) {
            sweep run = start;
            run.schedule.merge_log2 = merge_log2;
            run.schedule.ranges = ((profile->ranges - 1) >> merge_log2) + 1;
            const double time = sweep_levels(&run);
            if (time < shortest && run.schedule.lanes > 0) {
                shortest = time;
                best = run.schedule;
                forecast->chosen = forecast->count;
            }
            forecast->predictions[forecast->count++] =
                (bt_prediction){run.schedule.ranges, run.schedule.lanes > 0, time};
        }
        if (one_range) {
            break;
        }
    }
    *schedule = (bt_schedule){0};
    start.schedule.merge_log2 = best.merge_log2;
    start.schedule.ranges = best.ranges;
    return best.lanes > 0 ? write_schedule(start, best.task_count, schedule)
                          : rocsparse_status_success;
}

void bt_schedule_free(bt_schedule *schedule)
{
    free(schedule->tasks);
    free(schedule->seatings);
}
