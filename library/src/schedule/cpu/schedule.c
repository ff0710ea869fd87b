#include "schedule/cpu/schedule.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SHARE = BT_COST_TASK / 2,
    LEAST_ROWS_A_LEVEL = 3,
    // A solve's plan also serves blocks and groups of columns, whose rows cost more.
    HEAVY_SOLVE_SCALE = 16,
    // Coarse chunks stream best, and fine ones leave more to share out.
    COARSEST_GRAIN = 4096,
    FINEST_GRAIN = 64,
    GRAIN_RATIO = 4,
    // Chunks of fewer rows do not stream, so cuts that ignore the levels are tried as well.
    SCATTERED_ROWS = 8,
};

// The search ends at a plan that keeps its lanes this busy.
#define GOOD_EFFICIENCY 0.75

typedef struct {
    const bt_graph *graph;
    bt_schedule *schedule; // holds the best lanes so far
    int most_lanes;
    double least_share;
    double chunk_cost; // the mean of the latest cut
    bool improved;     // by that cut
} search;

static double time_of(const bt_lanes *lanes, double scale)
{
    return lanes->count > 1 ? bt_lanes_time(lanes, scale) : INFINITY;
}

// The most that a job's rows are expected to cost, against the graph's.
static double heaviest_scale(const bt_graph *graph)
{
    return graph->costs == NULL ? HEAVY_SOLVE_SCALE : 1;
}

static bool pays(const bt_schedule *schedule, const bt_lanes *lanes, double scale)
{
    return time_of(lanes, scale) <= BT_WORTHWHILE * scale * schedule->cost;
}

// Lanes that do not pay for the commonest job can only serve heavy ones, and are judged by those.
static bool beats_best(const search *state, const bt_lanes *lanes)
{
    const bt_schedule *schedule = state->schedule;
    const bool common =
        pays(schedule, lanes, schedule->scale) || pays(schedule, &schedule->lanes, schedule->scale);
    const double scale = common ? schedule->scale : heaviest_scale(state->graph);
    return time_of(lanes, scale) < time_of(&schedule->lanes, scale);
}

static rocsparse_status try_cut(search *state, bt_cut cut)
{
    bt_chunks chunks;
    bt_lanes lanes = {0};
    rocsparse_status status = bt_chunks_cut(state->graph, cut, &chunks);
    if (status == rocsparse_status_success && chunks.count > chunks.levels) {
        status =
            bt_lanes_deal(state->graph, &chunks, state->most_lanes, state->least_share, &lanes);
    }
    state->chunk_cost = state->schedule->cost / (double)(chunks.count > 0 ? chunks.count : 1);
    state->improved = status == rocsparse_status_success && beats_best(state, &lanes);
    bt_chunks_free(&chunks);
    if (state->improved) {
        bt_lanes_free(&state->schedule->lanes);
        state->schedule->lanes = lanes;
    } else {
        bt_lanes_free(&lanes);
    }
    return status;
}

static bool is_good_enough(const search *state)
{
    const bt_schedule *schedule = state->schedule;
    return GOOD_EFFICIENCY * state->most_lanes * time_of(&schedule->lanes, schedule->scale) <
           schedule->scale * schedule->cost;
}

// Tries ever finer cuts, until one is no better than lanes that pay.
static rocsparse_status refine(search *state, bool follow_levels)
{
    const bt_schedule *schedule = state->schedule;
    bool improved = false;
    for (int grain = COARSEST_GRAIN; grain >= FINEST_GRAIN && !is_good_enough(state);
         grain /= GRAIN_RATIO) {
        if (grain < COARSEST_GRAIN && grain > 2 * state->chunk_cost) {
            continue; // the chunks are as small as that already
        }
        BT_TRY(try_cut(state, (bt_cut){grain, follow_levels}));
        if (improved && !state->improved && pays(schedule, &schedule->lanes, schedule->scale)) {
            break;
        }
        improved |= state->improved;
    }
    return rocsparse_status_success;
}

// Leaves no lanes where they would never be used.
static rocsparse_status find_lanes(search *state)
{
    const bt_graph *graph = state->graph;
    const double scale = heaviest_scale(graph);
    const double limit = BT_WORTHWHILE * scale * state->schedule->cost;
    if (limit < 2 * BT_COST_TEAM) {
        state->schedule->obstacle = "too little work to pay for starting threads";
        return rocsparse_status_success;
    }
    state->schedule->obstacle = "the levels are too narrow to share out";
    if (graph->rows < LEAST_ROWS_A_LEVEL * graph->levels) {
        return rocsparse_status_success;
    }
    BT_TRY(refine(state, true));
    const double row_cost = state->schedule->cost / (double)graph->rows;
    if (state->chunk_cost < SCATTERED_ROWS * row_cost) {
        BT_TRY(refine(state, false));
    }
    if (time_of(&state->schedule->lanes, scale) > limit) {
        state->schedule->dropped_lanes = state->schedule->lanes.count;
        state->schedule->dropped_time = time_of(&state->schedule->lanes, state->schedule->scale);
        bt_lanes_free(&state->schedule->lanes);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_schedule_create(const bt_graph *graph, const bt_options *options,
                                    bt_schedule *schedule)
{
    *schedule = (bt_schedule){
        .processors = omp_get_num_procs(), .rows = graph->rows, .mode = options->threads};
    for (int64_t row = 0; row < graph->rows; row++) {
        schedule->cost += bt_row_cost(graph, row);
    }
    schedule->scale = graph->routed ? bt_route_scale(schedule->cost) : 1;
    int most = omp_get_max_threads() < BT_MAX_LANES ? omp_get_max_threads() : BT_MAX_LANES;
    if (schedule->mode == BT_THREADS_AUTO && most > schedule->processors) {
        most = schedule->processors;
    }
    if (schedule->mode == BT_THREADS_OFF || most < 2) {
        schedule->obstacle = schedule->mode == BT_THREADS_OFF ? "BATON_CPU_SCHEDULE rules it out"
                                                              : "only one thread is available";
        return rocsparse_status_success;
    }
    search state = {graph, schedule, most, LEAST_SHARE, 0, false};
    BT_TRY(find_lanes(&state));
    if (schedule->mode == BT_THREADS_ON && schedule->lanes.count == 0) {
        state.least_share = 0;
        return try_cut(&state, (bt_cut){0, true});
    }
    return rocsparse_status_success;
}

void bt_schedule_free(bt_schedule *schedule)
{
    bt_lanes_free(&schedule->lanes);
}
