#include "schedule/cpu/waits.h"

#include "common/host_array.h"

typedef struct {
    double ideal; // were hand-offs and cache misses free
    double actual;
} moment;

typedef struct {
    const bt_graph *graph;
    bt_lanes *lanes;
    uint32_t *task_of; // each row
    uint64_t *readers; // of each cache line of results, a bit for each lane
    moment *ends;      // of the tasks
    uint32_t *awaited; // [lane][other]: the other's tasks below this number are known to be done
    int64_t wait_count;
    moment clocks[BT_MAX_LANES];
} simulation;

static moment later_of(moment a, moment b)
{
    return (moment){a.ideal > b.ideal ? a.ideal : b.ideal,
                    a.actual > b.actual ? a.actual : b.actual};
}

// Raises each other lane's `needed` above the tasks that this one reads. Returns how many cache
// lines of theirs are new to its lane.
static int64_t scan_needs(simulation *run, uint32_t number, uint32_t *needed)
{
    const bt_graph graph = *run->graph;
    const bt_task task = run->lanes->tasks[number];
    const uint64_t reader = UINT64_C(1) << task.lane;
    int64_t new_lines = 0;
    for (uint32_t place = task.begin; place < task.end; place++) {
        const uint32_t row = run->lanes->order[place];
        run->task_of[row] = number;
        for (int64_t k = graph.starts[row]; k < graph.ends[row]; k++) {
            const uint32_t source = run->task_of[graph.needs[k]];
            const int lane = run->lanes->tasks[source].lane;
            if (lane != task.lane) {
                uint64_t *readers = &run->readers[graph.needs[k] >> graph.line_shift];
                new_lines += (*readers & reader) == 0;
                *readers |= reader;
                needed[lane] = source < needed[lane] ? needed[lane] : source + 1;
            }
        }
    }
    return new_lines;
}

static void simulate_task(simulation *run, uint32_t number, bt_task_cost cost)
{
    bt_lanes *lanes = run->lanes;
    bt_task *task = &lanes->tasks[number];
    uint32_t *awaited = run->awaited + ((ptrdiff_t)task->lane * lanes->count);
    uint32_t needed[BT_MAX_LANES] = {0};
    cost.overhead += (double)(BT_COST_REMOTE_LINE * scan_needs(run, number, needed));

    moment start = run->clocks[task->lane];
    task->first_wait = run->wait_count;
    for (int lane = 0; lane < lanes->count; lane++) {
        if (needed[lane] > awaited[lane]) {
            awaited[lane] = needed[lane];
            lanes->waits[run->wait_count++] = (bt_wait){(uint32_t)lane, needed[lane] - 1};
            task->wait_count++;
            const moment end = run->ends[needed[lane] - 1];
            start = later_of(start, (moment){end.ideal, end.actual + BT_COST_HANDOFF});
            cost.overhead += BT_COST_WAIT;
        }
    }
    run->ends[number] = (moment){start.ideal + cost.work, start.actual + cost.work + cost.overhead};
    run->clocks[task->lane] = run->ends[number];
}

static void simulate(simulation *run, const bt_task_cost *costs)
{
    bt_lanes *lanes = run->lanes;
    moment end = {0, 0};
    for (uint32_t task = 0; task < lanes->task_count; task++) {
        simulate_task(run, task, costs[task]);
        end = later_of(end, run->ends[task]);
    }
    lanes->span = end.ideal;
    lanes->overhead = end.actual - end.ideal + BT_COST_TEAM + (BT_COST_TEAM_MEMBER * lanes->count);
}

rocsparse_status bt_waits_find(const bt_graph *graph, const bt_task_cost *costs, bt_lanes *lanes)
{
    const int64_t every_pair = lanes->task_count * (lanes->count - 1);
    const int64_t every_need = graph->ends[graph->rows - 1];
    const int64_t most_waits = every_pair < every_need ? every_pair : every_need;
    lanes->waits = bt_array_new(most_waits, sizeof *lanes->waits);
    lanes->bytes += (size_t)most_waits * sizeof *lanes->waits;
    simulation run = {
        .graph = graph,
        .lanes = lanes,
        .task_of = bt_array_new(graph->rows, sizeof *run.task_of),
        .readers = bt_array_new((graph->rows >> graph->line_shift) + 1, sizeof *run.readers),
        .ends = bt_array_new(lanes->task_count, sizeof *run.ends),
        .awaited = bt_array_new((int64_t)lanes->count * lanes->count, sizeof *run.awaited),
    };
    const bool allocated = lanes->waits != NULL && run.task_of != NULL && run.readers != NULL &&
                           run.ends != NULL && run.awaited != NULL;
    if (allocated) {
        simulate(&run, costs);
    }
    free(run.task_of);
    free(run.readers);
    free(run.ends);
    free(run.awaited);
    return allocated ? rocsparse_status_success : bt_no_host_memory();
}
