#include "level2/report_levels.h"

#include <stdlib.h>

typedef struct {
    int64_t nodes;
    int64_t levels;
    bt_dag dag;
    uint32_t *depths;  // of each node: its level
    uint32_t *heights; // the levels that must follow it
} survey;

static void sweep_forward(const survey *run, const bt_level_table *table)
{
    const bt_dag dag = run->dag;
    for (int64_t node = 0; node < run->nodes; node++) {
        for (int64_t k = dag.starts[node]; k < dag.starts[node + 1]; k++) {
            if (run->depths[dag.needs[k]] >= run->depths[node]) {
                run->depths[node] = run->depths[dag.needs[k]] + 1;
            }
        }
        table->widths[run->depths[node]]++;
    }
}

static void sweep_back(const survey *run, const bt_level_table *table)
{
    const bt_dag dag = run->dag;
    for (int64_t node = run->nodes - 1; node >= 0; node--) {
        for (int64_t k = dag.starts[node]; k < dag.starts[node + 1]; k++) {
            if (run->heights[dag.needs[k]] <= run->heights[node]) {
                run->heights[dag.needs[k]] = run->heights[node] + 1;
            }
        }
        const int64_t level = run->depths[node];
        const int64_t slack = run->levels - 1 - level - run->heights[node];
        table->critical_widths[level] += slack == 0;
        table->mean_slack[level] += (double)slack;
    }
    for (int64_t level = 0; level < run->levels; level++) {
        table->mean_slack[level] /= (double)table->widths[level];
    }
}

// Ties go to the lowest row, so that every back end finds the same path. `best` may be -1.
static int64_t better_node(const survey *run, int64_t level, int64_t best, int64_t node)
{
    const bool is_better =
        run->depths[node] == level && (best < 0 || run->dag.rows[node] < run->dag.rows[best]);
    return is_better ? node : best;
}

static void trace_path(const survey *run, const bt_level_table *table)
{
    const bt_dag dag = run->dag;
    int64_t next = -1;
    for (int64_t node = 0; node < run->nodes; node++) {
        next = better_node(run, run->levels - 1, next, node);
    }
    while (next >= 0) {
        const int64_t node = next;
        const int64_t level = run->depths[node];
        table->critical_path[level] = dag.rows[node];
        next = -1;
        for (int64_t k = dag.starts[node]; k < dag.starts[node + 1]; k++) {
            next = better_node(run, level - 1, next, dag.needs[k]);
        }
    }
}

static bool is_allocated(const survey *run, const bt_level_table *table)
{
    return run->dag.starts != NULL && run->dag.needs != NULL && run->dag.rows != NULL &&
           run->depths != NULL && run->heights != NULL && table->widths != NULL &&
           table->critical_widths != NULL && table->mean_slack != NULL &&
           table->critical_path != NULL;
}

static rocsparse_status fill_table(const bt_queue *queue, const bt_plan *plan, const survey *run,
                                   const bt_level_table *table)
{
    if (!is_allocated(run, table)) {
        return bt_no_memory_to_report();
    }
    BT_TRY(bt_plan_copy_graph(queue, plan, &run->dag));
    sweep_forward(run, table);
    sweep_back(run, table);
    trace_path(run, table);
    return rocsparse_status_success;
}

rocsparse_status bt_level_table_create(const bt_queue *queue, const bt_plan *plan,
                                       bt_level_table *table)
{
    const bt_triangle_facts *facts = bt_plan_describe(plan);
    *table = (bt_level_table){
        .widths = calloc(facts->levels, sizeof *table->widths),
        .critical_widths = calloc(facts->levels, sizeof *table->critical_widths),
        .mean_slack = calloc(facts->levels, sizeof *table->mean_slack),
        .critical_path = calloc(facts->levels, sizeof *table->critical_path),
    };
    const survey run = {
        .nodes = facts->rows,
        .levels = facts->levels,
        .dag.starts = calloc(facts->rows + 1, sizeof *run.dag.starts),
        .dag.needs = calloc(facts->dependencies + 1, sizeof *run.dag.needs),
        .dag.rows = calloc(facts->rows, sizeof *run.dag.rows),
        .depths = calloc(facts->rows, sizeof *run.depths),
        .heights = calloc(facts->rows, sizeof *run.heights),
    };
    const rocsparse_status status = fill_table(queue, plan, &run, table);
    free(run.dag.starts);
    free(run.dag.needs);
    free(run.dag.rows);
    free(run.depths);
    free(run.heights);
    return status;
}

void bt_level_table_free(bt_level_table *table)
{
    free(table->widths);
    free(table->critical_widths);
    free(table->mean_slack);
    free(table->critical_path);
}
