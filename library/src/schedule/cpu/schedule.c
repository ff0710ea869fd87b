#include "schedule/cpu/schedule.h"

#include <math.h>
#include <omp.h>

enum {
    LEAST_SHARE = BT_COST_TASK / 2,
    LEAST_ROWS_A_LEVEL = 3,
    // Coarse chunks stream best, and fine ones leave more to share out.
    COARSEST_GRAIN = 4096,
    FINEST_GRAIN = 64,
    GRAIN_RATIO = 4,
    // Chunks of fewer rows do not stream, so cuts that ignore the levels are tried as well.
    SCATTERED_ROWS = 8,
};

// The search ends at task lists that are this busy.
#define GOOD_EFFICIENCY 0.75

typedef struct {
    const bt_cpu_graph *graph;
    bt_cpu_schedule *schedule; // holds the best lists so far
    int most_lists;
    double least_share;
    double chunk_cost; // the mean of the latest cut
    bool improved;     // by that cut
} search;

static double time_of(const bt_task_lists *lists, double scale)
{
    return lists->count > 1 ? bt_task_lists_time(lists, scale) : INFINITY;
}

static bool pays(const bt_cpu_schedule *schedule, const bt_task_lists *lists, double scale)
{
    return time_of(lists, scale) <= BT_WORTHWHILE * scale * schedule->cost;
}

// Lists that do not pay for the commonest call can only serve heavy ones, and are judged by those.
static bool beats_best(const search *state, const bt_task_lists *lists)
{
    const bt_cpu_schedule *schedule = state->schedule;
    const bool common =
        pays(schedule, lists, schedule->scale) || pays(schedule, &schedule->lists, schedule->scale);
    const double scale = common ? schedule->scale : state->graph->heaviest_scale;
    return time_of(lists, scale) < time_of(&schedule->lists, scale);
}

static rocsparse_status try_cut(search *state, bt_cut cut)
{
    bt_arena arena = {0};
    bt_chunks chunks;
    bt_task_lists lists = {0};
    rocsparse_status status = bt_chunks_cut(state->graph, cut, &arena, &chunks);
    if (status == rocsparse_status_success && chunks.count > chunks.levels) {
        status = bt_deal_tasks(state->graph, &chunks, state->most_lists, state->least_share, &arena,
                               &lists);
    }
    state->chunk_cost = state->schedule->cost / (double)(chunks.count > 0 ? chunks.count : 1);
    state->improved = status == rocsparse_status_success && beats_best(state, &lists);
    bt_arena_free(&arena);
    if (state->improved) {
        bt_task_lists_free(&state->schedule->lists);
        state->schedule->lists = lists;
    } else {
        bt_task_lists_free(&lists);
    }
    return status;
}

static bool is_good_enough(const search *state)
{
    const bt_cpu_schedule *schedule = state->schedule;
    return GOOD_EFFICIENCY * state->most_lists * time_of(&schedule->lists, schedule->scale) <
           schedule->scale * schedule->cost;
}

// Tries ever finer cuts, until one is no better than lists that pay.
static rocsparse_status refine(search *state, bool follow_levels)
{
    const bt_cpu_schedule *schedule = state->schedule;
    bool improved = false;
    for (int grain = COARSEST_GRAIN; grain >= FINEST_GRAIN && !is_good_enough(state);
         grain /= GRAIN_RATIO) {
        if (grain < COARSEST_GRAIN && grain > 2 * state->chunk_cost) {
            continue; // the chunks are as small as that already
        }
        BT_TRY(try_cut(state, (bt_cut){grain, follow_levels}));
        if (improved && !state->improved && pays(schedule, &schedule->lists, schedule->scale)) {
            break;
        }
        improved |= state->improved;
    }
    return rocsparse_status_success;
}

// Leaves no lists where they would never be used.
static rocsparse_status find_lists(search *state)
{
    const bt_cpu_graph *graph = state->graph;
    const double scale = graph->heaviest_scale;
    const double limit = BT_WORTHWHILE * scale * state->schedule->cost;
    if (limit < 2 * BT_COST_THREADS) {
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
    if (time_of(&state->schedule->lists, scale) > limit) {
        state->schedule->dropped_lists = state->schedule->lists.count;
        state->schedule->dropped_time = time_of(&state->schedule->lists, state->schedule->scale);
        bt_task_lists_free(&state->schedule->lists);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_cpu_schedule_create(const bt_cpu_graph *graph, const bt_options *options,
                                        bt_cpu_schedule *schedule)
{
    *schedule = (bt_cpu_schedule){
        .processors = omp_get_num_procs(), .rows = graph->rows, .mode = options->threads};
    for (int64_t row = 0; row < graph->rows; row++) {
        schedule->cost += bt_row_cost(graph, row);
    }
    schedule->scale = graph->scale;
    int most =
        omp_get_max_threads() < BT_MOST_TASK_LISTS ? omp_get_max_threads() : BT_MOST_TASK_LISTS;
    if (schedule->mode == BT_THREADS_AUTO && most > schedule->processors) {
        most = schedule->processors;
    }
    if (schedule->mode == BT_THREADS_OFF || most < 2) {
        schedule->obstacle = schedule->mode == BT_THREADS_OFF ? "BATON_CPU_SCHEDULE rules it out"
                                                              : "only one thread is available";
        return rocsparse_status_success;
    }
    search state = {graph, schedule, most, LEAST_SHARE, 0, false};
    BT_TRY(find_lists(&state));
    if (schedule->mode == BT_THREADS_ON && schedule->lists.count == 0) {
        state.least_share = 0;
        return try_cut(&state, (bt_cut){0, true});
    }
    return rocsparse_status_success;
}

void bt_cpu_schedule_free(bt_cpu_schedule *schedule)
{
    bt_task_lists_free(&schedule->lists);
}
