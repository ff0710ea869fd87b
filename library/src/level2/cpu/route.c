#include "level2/cpu/route.h"

#include "common/host_array.h"
#include "level2/cpu/plan.h"
#include "level2/cpu/runs.h"
#include "schedule/cpu/sweep.h"

enum { SHORTEST_CHAIN = 8 }; // shorter ones would only add branches to mispredict

typedef struct {
    const bt_plan *plan;
    const bt_graph *graph;
    bt_route *route;
    bt_sorter *sorter;
    bt_leg next; // what is packed so far
} packer;

static void pack_stop(packer *out, uint32_t row, bool chained)
{
    const bt_plan *plan = out->plan;
    const bt_triangle_rows *rows = &plan->rows;
    out->route->stops[out->next.stop++] =
        (bt_stop){(uint32_t)bt_plan_row(plan, row), (uint32_t)(rows->diagonals[row] + 1)};
    out->route->words[out->next.word++] =
        (uint32_t)(rows->starts[row + 1] - rows->starts[row]) + (chained ? BT_CHAINED : 0);
    for (int64_t k = rows->starts[row]; k < rows->starts[row + 1]; k++) {
        out->route->words[out->next.word++] = (uint32_t)bt_plan_row(plan, rows->needs[k]);
    }
}

static bool is_last_need(const bt_graph *graph, uint32_t row, uint32_t need)
{
    return graph->ends[row] > graph->starts[row] && graph->needs[graph->ends[row] - 1] == need;
}

static void pack_window(packer *out, const uint32_t *rows, int count)
{
    for (int begin = 0, end = 1; begin < count; begin = end++) {
        while (end < count && is_last_need(out->graph, rows[end], rows[end - 1])) {
            end++;
        }
        for (int place = begin; place < end; place++) {
            pack_stop(out, rows[place], place > begin && end - begin >= SHORTEST_CHAIN);
        }
    }
}

static void pack_leg(packer *out, bt_span span)
{
    out->route->legs[span.task] = out->next;
    while (span.begin < span.end) {
        const bt_window window = bt_sort_window(out->sorter, span);
        pack_window(out, window.rows, window.count);
        span.begin += window.count;
    }
    out->route->words[out->next.word++] = BT_END_OF_LEG;
}

// A lane's legs lie end to end, so that it fetches for its next task before it has to wait.
static void pack_legs(packer *out, const bt_lanes *lanes)
{
    if (lanes == NULL) {
        pack_leg(out, (bt_span){.end = out->graph->rows});
        return;
    }
    for (int lane = 0; lane < lanes->count; lane++) {
        for (uint32_t task = lanes->first_task[lane]; task != BT_NO_TASK;
             task = lanes->tasks[task].next) {
            pack_leg(out, bt_task_span(lanes, task));
        }
    }
}

// Beside its needs a row takes a heading, and at most the end of a leg.
bool bt_route_is_possible(const bt_plan *plan)
{
    return plan->rows.positions == NULL && plan->facts.entries > 0 &&
           plan->facts.entries + (2 * plan->facts.rows) <= UINT32_MAX;
}

rocsparse_status bt_route_create(const bt_plan *plan, const bt_graph *graph, const bt_lanes *lanes,
                                 bt_route *route)
{
    *route = (bt_route){0};
    const int64_t legs = lanes != NULL ? lanes->task_count : 1;
    const int64_t words = legs + graph->rows + plan->facts.dependencies;
    route->legs = bt_array_new(legs, sizeof *route->legs);
    route->stops = bt_array_new(graph->rows + BT_STOPS_AHEAD, sizeof *route->stops);
    route->words = bt_array_new(words, sizeof *route->words);
    packer out = {plan, graph, route, bt_sorter_new(graph), {0}};
    const bool allocated =
        route->legs != NULL && route->stops != NULL && route->words != NULL && out.sorter != NULL;
    if (allocated) {
        pack_legs(&out, lanes);
    }
    bt_sorter_free(out.sorter);
    route->bytes = ((size_t)legs * sizeof(bt_leg)) + ((size_t)words * sizeof(uint32_t)) +
                   ((size_t)graph->rows * sizeof(bt_stop));
    return allocated ? rocsparse_status_success : bt_no_host_memory();
}

void bt_route_free(bt_route *route)
{
    free(route->legs);
    free(route->stops);
    free(route->words);
}
