#include "schedule/cpu/task_lists.h"

#include "schedule/cpu/waits.h"

typedef struct {
    bt_task_lists *lists;
    bt_task_cost *costs;
    uint32_t last_task[BT_MOST_TASK_LISTS];
    uint32_t rows; // dealt so far
    int most;
    double least_share;
    double jump_cost;
    bool was_narrow; // the level before went to list 0 alone
} dealer;

static void open_task(dealer *deal, int list)
{
    bt_task_lists *lists = deal->lists;
    const uint32_t task = (uint32_t)lists->task_count++;
    lists->tasks[task] = (bt_cpu_task){deal->rows, deal->rows, BT_NO_TASK, (uint16_t)list, 0, 0};
    if (lists->first_task[list] == BT_NO_TASK) {
        lists->first_task[list] = task;
    } else {
        lists->tasks[deal->last_task[list]].next = task;
    }
    deal->last_task[list] = task;
    deal->costs[task] = (bt_task_cost){.overhead = BT_COST_TASK};
    lists->count = list < lists->count ? lists->count : list + 1;
}

// A short row that needs the row before it would stand idle until that row's division ends, so the
// rows of two such chunks take turns. Longer rows have enough to do meanwhile, and would only lose
// by the extra streams through memory.
static bool gains_by_turns(bt_chunk one, bt_chunk other)
{
    return other.begin != one.end && one.cost < 3.0 * BT_COST_ROW * (one.end - one.begin);
}

static void append_in_turns(dealer *deal, bt_chunk one, bt_chunk other)
{
    while (one.begin < one.end || other.begin < other.end) {
        if (one.begin < one.end) {
            deal->lists->order[deal->rows++] = one.begin++;
        }
        if (other.begin < other.end) {
            deal->lists->order[deal->rows++] = other.begin++;
        }
    }
}

// Adds chunks of one level to the latest task.
static void append_chunks(dealer *deal, const bt_chunk *chunks, int64_t count)
{
    const int64_t task = deal->lists->task_count - 1;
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
    deal->lists->tasks[task].end = deal->rows;
}

static int count_shares(const dealer *deal, double cost, int64_t chunks)
{
    int shares = chunks < deal->most ? (int)chunks : deal->most;
    if (cost < shares * deal->least_share) {
        shares = (int)(cost / deal->least_share);
    }
    return shares > 1 ? shares : 1;
}

// Shares follow row order, so on a mesh a list keeps to its own region from level to level.
static void deal_level(dealer *deal, const bt_chunk *chunks, int64_t count)
{
    double cost = 0;
    for (int64_t k = 0; k < count; k++) {
        cost += chunks[k].cost;
    }
    const int shares = count_shares(deal, cost, count);
    double dealt = 0;
    int64_t end = 0;
    for (int list = 0; list < shares; list++) {
        const int64_t begin = end;
        const double goal = cost * (list + 1) / shares;
        while (end < count && (list + 1 == shares || dealt + (chunks[end].cost / 2) <= goal)) {
            dealt += chunks[end++].cost;
        }
        if (end == begin) {
            continue;
        }
        if (shares > 1 || !deal->was_narrow) {
            open_task(deal, list);
        }
        append_chunks(deal, chunks + begin, end - begin);
    }
    deal->was_narrow = shares == 1;
}

rocsparse_status bt_deal_tasks(const bt_cpu_graph *graph, const bt_chunks *chunks, int most,
                               double least_share, bt_arena *arena, bt_task_lists *lists)
{
    const int64_t most_tasks =
        chunks->levels * most < chunks->count ? chunks->levels * most : chunks->count;
    *lists = (bt_task_lists){.bytes = ((size_t)graph->rows * sizeof *lists->order) +
                                      ((size_t)most_tasks * sizeof *lists->tasks)};
    dealer deal = {.lists = lists, .most = most, .least_share = least_share};
    deal.jump_cost = graph->has_packed_rows ? BT_COST_FETCHED_JUMP : BT_COST_JUMP;
    BT_TRY(BT_TAKE_ON_HOST(&lists->memory, BT_ARRAY(lists->order, graph->rows),
                           BT_ARRAY(lists->tasks, most_tasks)));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(deal.costs, most_tasks)));
    for (int list = 0; list < BT_MOST_TASK_LISTS; list++) {
        lists->first_task[list] = BT_NO_TASK;
    }
    for (int64_t level = 0; level < chunks->levels; level++) {
        const uint32_t begin = chunks->level_starts[level];
        deal_level(&deal, chunks->by_level + begin, chunks->level_starts[level + 1] - begin);
    }
    return bt_find_waits(graph, deal.costs, arena, lists);
}

void bt_task_lists_free(bt_task_lists *lists)
{
    bt_arena_free(&lists->memory);
    *lists = (bt_task_lists){0};
}
