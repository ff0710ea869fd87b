#include "schedule/cpu/waits.h"

#include <string.h>

typedef struct {
    double ideal; // were hand-offs and cache misses free
    double actual;
} moment;

typedef struct {
    const bt_cpu_graph *graph;
    bt_task_lists *lists;
    uint32_t *task_of; // each row that has been simulated
    uint64_t *readers; // of each cache line of results, a bit for each list
    moment *ends;      // of the tasks
    uint32_t *awaited; // [list][other]: the other's tasks below this number are known to be done
    int64_t wait_count;
    moment clocks[BT_MOST_TASK_LISTS];
} simulation;

static moment later_of(moment a, moment b)
{
    return (moment){a.ideal > b.ideal ? a.ideal : b.ideal,
                    a.actual > b.actual ? a.actual : b.actual};
}

// Sets `needed`, for each other list, to one more than its latest task whose results this task
// reads. Returns how many cache lines of those results this task's list reads for the first time.
static int64_t scan_needs(simulation *state, uint32_t number, uint32_t *needed)
{
    const bt_cpu_graph graph = *state->graph;
    const bt_cpu_task task = state->lists->tasks[number];
    const uint64_t reader = UINT64_C(1) << task.list;
    int64_t new_lines = 0;
    for (uint32_t place = task.begin; place < task.end; place++) {
        const uint32_t row = state->lists->order[place];
        state->task_of[row] = number;
        for (int64_t k = graph.starts[row]; k < graph.ends[row]; k++) {
            const uint32_t source = state->task_of[graph.needs[k]];
            const int list = state->lists->tasks[source].list;
            if (list != task.list) {
                uint64_t *readers = &state->readers[graph.needs[k] >> graph.cache_line_log2];
                new_lines += (*readers & reader) == 0;
                *readers |= reader;
                needed[list] = source < needed[list] ? needed[list] : source + 1;
            }
        }
    }
    return new_lines;
}

static void simulate_task(simulation *state, uint32_t number, bt_task_cost cost)
{
    bt_task_lists *lists = state->lists;
    bt_cpu_task *task = &lists->tasks[number];
    uint32_t *awaited = state->awaited + ((ptrdiff_t)task->list * lists->count);
    uint32_t needed[BT_MOST_TASK_LISTS] = {0};
    cost.overhead += (double)(BT_COST_REMOTE_LINE * scan_needs(state, number, needed));

    moment start = state->clocks[task->list];
    task->first_wait = state->wait_count;
    for (int list = 0; list < lists->count; list++) {
        if (needed[list] > awaited[list]) {
            awaited[list] = needed[list];
            lists->waits[state->wait_count++] = (bt_wait){(uint32_t)list, needed[list] - 1};
            task->wait_count++;
            const moment end = state->ends[needed[list] - 1];
            start = later_of(start, (moment){end.ideal, end.actual + BT_COST_HANDOFF});
            cost.overhead += BT_COST_WAIT;
        }
    }
    state->ends[number] =
        (moment){start.ideal + cost.work, start.actual + cost.work + cost.overhead};
    state->clocks[task->list] = state->ends[number];
}

static void simulate(simulation *state, const bt_task_cost *costs)
{
    bt_task_lists *lists = state->lists;
    moment end = {0, 0};
    for (uint32_t task = 0; task < lists->task_count; task++) {
        simulate_task(state, task, costs[task]);
        end = later_of(end, state->ends[task]);
    }
    lists->ideal_time = end.ideal;
    lists->overhead = end.actual - end.ideal + bt_start_cost(lists->count);
}

rocsparse_status bt_find_waits(const bt_cpu_graph *graph, const bt_task_cost *costs,
                               bt_arena *arena, bt_task_lists *lists)
{
    const int64_t every_pair = lists->task_count * (lists->count - 1);
    const int64_t every_need = graph->ends[graph->rows - 1];
    const int64_t most_waits = every_pair < every_need ? every_pair : every_need;
    BT_TRY(BT_TAKE_ON_HOST(&lists->memory, BT_ARRAY(lists->waits, most_waits)));
    lists->bytes += (size_t)most_waits * sizeof *lists->waits;

    simulation state = {.graph = graph, .lists = lists};
    const size_t cache_lines = (size_t)(graph->rows >> graph->cache_line_log2) + 1;
    const size_t pairs_of_lists = (size_t)lists->count * lists->count;
    BT_TRY(BT_TAKE_ON_HOST(
        arena, BT_ARRAY(state.task_of, graph->rows), BT_ARRAY(state.readers, cache_lines),
        BT_ARRAY(state.ends, lists->task_count), BT_ARRAY(state.awaited, pairs_of_lists)));
    memset(state.readers, 0, cache_lines * sizeof *state.readers);
    memset(state.awaited, 0, pairs_of_lists * sizeof *state.awaited);
    simulate(&state, costs);
    return rocsparse_status_success;
}
