#include "analysis/gpu/cells.h"

#include <stdlib.h>

// A range with no more lanes than NARROW_RANGE in an average level is not worth splitting. Levels
// of WIDE_FOR_FEW lanes still get a few ranges, since those mostly follow each other in time.
enum { NARROW_RANGE = 32, FEW_RANGES = 4, WIDE_FOR_FEW = 24 };

typedef struct {
    const bt_queue *queue;
    bt_plan *plan;
    bt_cell_analysis work;
    bt_allocation device_profile;
    void *host_profile;
    bt_schedule schedule;
} analysis;

// Ranges are a power of two long. Narrow levels get few, which also bounds the profile's size.
static void choose_ranges(const bt_device *device, const bt_plan_facts *facts,
                          bt_cell_analysis *work)
{
    const int64_t lanes = facts->rows + facts->dependencies / work->per_lane;
    const int64_t width = lanes / facts->levels;
    const int64_t few = device->plan == BT_PLAN_TILES || width >= WIDE_FOR_FEW ? FEW_RANGES : 1;
    int64_t most = width / NARROW_RANGE + few;
    most = most < BT_MOST_RANGES ? most : BT_MOST_RANGES;
    while (((facts->rows - 1) >> work->range_log2) + 1 > most) {
        work->range_log2++;
    }
    work->ranges = (int)((facts->rows - 1) >> work->range_log2) + 1;
}

static rocsparse_status schedule_levels(analysis *run)
{
    bt_cell_analysis *work = &run->work;
    const int64_t levels = run->plan->facts.levels;
    BT_TRY(BT_ALLOCATE(&run->device_profile, BT_ARRAY(work->tallies, levels * work->ranges),
                       BT_ARRAY(work->heads, levels + 1)));
    const char *device = run->device_profile.memory;
    const size_t bytes = run->device_profile.bytes;
    char *host = run->host_profile = malloc(bytes);
    if (host == NULL) {
        return bt_fail(rocsparse_status_memory_error, "analysis: no host memory for the levels");
    }
    BT_TRY(bt_fill_bytes(run->queue, run->device_profile.memory, 0, bytes));
    BT_TRY(bt_launch_over(run->queue, bt_tally_levels_kernel(), work->slices.count, work));
    BT_TRY(bt_copy_to_host(run->queue, host, device, bytes));
    bt_level_head *heads = (bt_level_head *)(host + ((const char *)work->heads - device));
    heads[levels].first_slice = (int32_t)work->slices.count;
    const bt_profile profile = {run->plan->facts.rows,  levels, work->ranges,
                                (const bt_tally *)host, heads,  work->terms != NULL};
    return bt_schedule_create(&run->queue->device, &profile, &run->schedule, &run->plan->forecast);
}

static rocsparse_status pack_cells(analysis *run)
{
    const bt_queue *queue = run->queue;
    const bt_schedule *schedule = &run->schedule;
    bt_cell_analysis *work = &run->work;
    bt_cell_layout *cells = &work->cells;
    work->range_log2 += schedule->merge_log2;
    work->ranges = schedule->ranges;
    cells->task_count = schedule->task_count;
    cells->largest = schedule->largest;
    BT_TRY(BT_ALLOCATE(&run->plan->cell_memory, BT_ARRAY(cells->tasks, schedule->task_count),
                       BT_ARRAY(cells->lanes, schedule->lanes),
                       BT_ARRAY(cells->imports, schedule->lanes * work->sources)));
    run->plan->cells = *cells;

    work->seatings = (const bt_seating *)work->tallies; // those have served, and take more room
    BT_TRY(
        bt_copy_to_device(queue, work->tallies, schedule->seatings,
                          run->plan->facts.levels * schedule->ranges * sizeof *schedule->seatings));
    BT_TRY(bt_copy_to_device(queue, cells->tasks, schedule->tasks,
                             schedule->task_count * sizeof *schedule->tasks));
    BT_TRY(bt_fill_bytes(queue, cells->lanes, 0xff, schedule->lanes * sizeof *cells->lanes));
    BT_TRY(bt_launch_over(queue, bt_seat_rows_kernel(), work->order.rows, work));
    BT_TRY(bt_launch_over(queue, bt_find_gates_kernel(), schedule->task_count, work));
    return bt_launch_over(queue, bt_pack_cells_kernel(),
                          (int64_t)schedule->task_count * BT_GROUP_SIZE, work);
}

rocsparse_status bt_plan_cells(const bt_queue *queue, bt_workspace *space, bt_term *terms,
                               bt_plan *plan)
{
    plan->forecast.asked = queue->device.plan;
    plan->forecast.on_cluster = "the results do not fit its shared memory";
    // Cells hold positions, and count their lanes with the padding, in 32 bits.
    if (plan->facts.rows + plan->facts.entries > INT32_MAX / 2) {
        return rocsparse_status_success;
    }
    analysis run = {
        .queue = queue,
        .plan = plan,
        .work = {.layout = plan->layout,
                 .slices = plan->slices,
                 .order = space->order,
                 .upper = plan->triangle.upper != plan->triangle.transposed,
                 .terms = terms,
                 .per_lane = terms != NULL ? BT_TERMS_PER_LANE : BT_ENTRIES_PER_LANE,
                 .sources = terms != NULL ? BT_OPERANDS_PER_LANE : BT_ENTRIES_PER_LANE,
                 .lane_of = space->eight_per_row},
    };
    choose_ranges(&queue->device, &plan->facts, &run.work);
    rocsparse_status status = schedule_levels(&run);
    if (status == rocsparse_status_success && run.schedule.task_count > 0) {
        status = pack_cells(&run);
    }
    bt_schedule_free(&run.schedule);
    free(run.host_profile);
    bt_device_free(run.device_profile.memory);
    return status;
}
