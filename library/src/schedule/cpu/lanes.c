#include "schedule/cpu/lanes.h"

#include "common/host_array.h"
#include "schedule/cpu/waits.h"

typedef struct {
    bt_lanes *lanes;
    bt_task_cost *costs;
    uint32_t last_task[BT_MAX_LANES];
    uint32_t rows; // dealt so far
    int most;
    double least_share;
    double jump_cost;
    bool was_narrow; // the level before went to lane 0 alone
} dealer;

static void open_task(dealer *deal, int lane)
{
    bt_lanes *lanes = deal->lanes;
    const uint32_t task = (uint32_t)lanes->task_count++;
    lanes->tasks[task] = (bt_task){deal->rows, deal->rows, BT_NO_TASK, (uint16_t)lane, 0, 0};
    if (lanes->first_task[lane] == BT_NO_TASK) {
        lanes->first_task[lane] = task;
    } else {
        lanes->tasks[deal->last_task[lane]].next = task;
    }
    deal->last_task[lane] = task;
    deal->costs[task].overhead = BT_COST_TASK;
    lanes->count = lane < lanes->count ? lanes->count : lane + 1;
}

// A short row that needs the one before it would sit out its division, so the rows of two such
// chunks take turns. Longer rows would only lose by the extra streams through memory.
static bool gains_by_turns(bt_chunk one, bt_chunk other)
{
    return other.begin != one.end && one.cost < 3.0 * BT_COST_ROW * (one.end - one.begin);
}

static void append_in_turns(dealer *deal, bt_chunk one, bt_chunk other)
{
    while (one.begin < one.end || other.begin < other.end) {
        if (one.begin < one.end) {
            deal->lanes->order[deal->rows++] = one.begin++;
        }
        if (other.begin < other.end) {
            deal->lanes->order[deal->rows++] = other.begin++;
        }
    }
}

// Adds chunks of one level to the latest task.
static void append_chunks(dealer *deal, const bt_chunk *chunks, int64_t count)
{
    const int64_t task = deal->lanes->task_count - 1;
    for (int64_t k = 0; k < count; k++) {
        const bool jumps = k == 0 || chunks[k].begin != chunks[k - 1].end;
        deal->costs[task].work += chunks[k].cost;
        deal->costs[task].overhead += jumps ? deal->jump_cost : 0;
    }
    for (int64_t k = 0; k < count; k++) {
        const bt_chunk one = chunks[k];
        const bool pairs = k + 1 < count && gains_by_turns(one, chunks[k + 1]);
        append_in_turns(deal, one, pairs ? chunks[++k] : (bt_chunk){0});
    }
    deal->lanes->tasks[task].end = deal->rows;
}

static int count_shares(const dealer *deal, double cost, int64_t chunks)
{
    int shares = chunks < deal->most ? (int)chunks : deal->most;
    if (cost < shares * deal->least_share) {
        shares = (int)(cost / deal->least_share);
    }
    return shares > 1 ? shares : 1;
}

// Shares follow row order, so on a mesh a lane keeps to its own region from level to level.
static void deal_level(dealer *deal, const bt_chunk *chunks, int64_t count)
{
    double cost = 0;
    for (int64_t k = 0; k < count; k++) {
        cost += chunks[k].cost;
    }
    const int shares = count_shares(deal, cost, count);
    double dealt = 0;
    int64_t end = 0;
    for (int lane = 0; lane < shares; lane++) {
        const int64_t begin = end;
        const double goal = cost * (lane + 1) / shares;
        while (end < count && (lane + 1 == shares || dealt + (chunks[end].cost / 2) <= goal)) {
            dealt += chunks[end++].cost;
        }
        if (end == begin) {
            continue;
        }
        if (shares > 1 || !deal->was_narrow) {
            open_task(deal, lane);
        }
        append_chunks(deal, chunks + begin, end - begin);
    }
    deal->was_narrow = shares == 1;
}

rocsparse_status bt_lanes_deal(const bt_graph *graph, const bt_chunks *chunks, int most,
                               double least_share, bt_lanes *lanes)
{
    const int64_t most_tasks =
        chunks->levels * most < chunks->count ? chunks->levels * most : chunks->count;
    *lanes = (bt_lanes){
        .order = bt_array_new(graph->rows, sizeof *lanes->order),
        .tasks = bt_array_new(most_tasks, sizeof *lanes->tasks),
        .bytes = ((size_t)graph->rows * sizeof(uint32_t)) + ((size_t)most_tasks * sizeof(bt_task)),
    };
    dealer deal = {.lanes = lanes, .most = most, .least_share = least_share};
    deal.jump_cost = graph->routed ? BT_COST_FETCHED_JUMP : BT_COST_JUMP;
    deal.costs = bt_array_new(most_tasks, sizeof *deal.costs);
    if (lanes->order == NULL || lanes->tasks == NULL || deal.costs == NULL) {
        free(deal.costs);
        return bt_no_host_memory();
    }
    for (int lane = 0; lane < BT_MAX_LANES; lane++) {
        lanes->first_task[lane] = BT_NO_TASK;
    }
    for (int64_t level = 0; level < chunks->levels; level++) {
        const uint32_t begin = chunks->level_starts[level];
        deal_level(&deal, chunks->by_level + begin, chunks->level_starts[level + 1] - begin);
    }
    const rocsparse_status status = bt_waits_find(graph, deal.costs, lanes);
    free(deal.costs);
    return status;
}

void bt_lanes_free(bt_lanes *lanes)
{
    free(lanes->order);
    free(lanes->tasks);
    free(lanes->waits);
    *lanes = (bt_lanes){0};
}
