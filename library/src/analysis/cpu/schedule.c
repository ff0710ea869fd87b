#include "analysis/cpu/schedule.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SHARE = BT_COST_HANDOFF + BT_COST_WAIT,
    LEAST_ROWS_A_LEVEL = 3,
    // A solve's plan also serves blocks and groups of columns, whose rows cost more.
    HEAVY_SOLVE_SCALE = 16,
};

// The search ends at a plan that keeps its lanes this busy.
#define GOOD_EFFICIENCY 0.75

// Coarse chunks stream best and fine ones leave more to share out.
static const bt_cut cuts[] = {{4096, true}, {1024, true},  {256, true},
                              {64, true},   {1024, false}, {128, false}};

static rocsparse_status read_mode(bt_schedule_mode *mode)
{
    const char *name = getenv("BATON_CPU_SCHEDULE");
    if (name == NULL || name[0] == '\0' || strcmp(name, "auto") == 0) {
        *mode = BT_SCHEDULE_AUTO;
    } else if (strcmp(name, "serial") == 0) {
        *mode = BT_SCHEDULE_SERIAL;
    } else if (strcmp(name, "threads") == 0) {
        *mode = BT_SCHEDULE_THREADS;
    } else {
        return bt_fail(rocsparse_status_invalid_value,
                       "BATON_CPU_SCHEDULE is \"%s\", not auto, serial or threads", name);
    }
    return rocsparse_status_success;
}

// Replaces `best` if the cut gives faster lanes.
static rocsparse_status try_cut(const bt_graph *graph, bt_cut cut, int most, double least_share,
                                bt_lanes *best)
{
    bt_chunks chunks;
    bt_lanes lanes = {0};
    rocsparse_status status = bt_chunks_cut(graph, cut, &chunks);
    if (status == rocsparse_status_success && chunks.count > chunks.levels) {
        status = bt_lanes_deal(graph, &chunks, most, least_share, &lanes);
    }
    bt_chunks_free(&chunks);
    if (status == rocsparse_status_success && lanes.count > 1 &&
        (best->count == 0 || bt_lanes_time(&lanes, 1) < bt_lanes_time(best, 1))) {
        bt_lanes_free(best);
        *best = lanes;
    } else {
        bt_lanes_free(&lanes);
    }
    return status;
}

// Leaves no lanes where they would never be used.
static rocsparse_status search(const bt_graph *graph, int most, bt_schedule *schedule)
{
    const double scale = graph->costs == NULL ? HEAVY_SOLVE_SCALE : 1;
    const double limit = BT_WORTHWHILE * scale * schedule->cost;
    if (limit < 2 * BT_COST_TEAM || graph->rows < LEAST_ROWS_A_LEVEL * graph->levels) {
        return rocsparse_status_success;
    }
    bt_lanes *best = &schedule->lanes;
    for (size_t k = 0; k < sizeof cuts / sizeof *cuts; k++) {
        BT_TRY(try_cut(graph, cuts[k], most, LEAST_SHARE, best));
        if (best->count > 0 && GOOD_EFFICIENCY * most * bt_lanes_time(best, 1) < schedule->cost) {
            break;
        }
    }
    if (bt_lanes_time(best, scale) > limit) {
        bt_lanes_free(best);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_schedule_create(const bt_graph *graph, bt_schedule *schedule)
{
    *schedule = (bt_schedule){.processors = omp_get_num_procs(), .rows = graph->rows};
    BT_TRY(read_mode(&schedule->mode));
    for (int64_t row = 0; row < graph->rows; row++) {
        schedule->cost += bt_row_cost(graph, row);
    }
    int most = omp_get_max_threads() < BT_MAX_LANES ? omp_get_max_threads() : BT_MAX_LANES;
    if (schedule->mode == BT_SCHEDULE_AUTO && most > schedule->processors) {
        most = schedule->processors;
    }
    if (schedule->mode == BT_SCHEDULE_SERIAL || most < 2) {
        return rocsparse_status_success;
    }
    BT_TRY(search(graph, most, schedule));
    if (schedule->mode == BT_SCHEDULE_THREADS && schedule->lanes.count == 0) {
        return try_cut(graph, (bt_cut){0, true}, most, 0, &schedule->lanes);
    }
    return rocsparse_status_success;
}

void bt_schedule_free(bt_schedule *schedule)
{
    bt_lanes_free(&schedule->lanes);
}
