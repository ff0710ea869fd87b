// What the scheduler sees of a solve or a factorization.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Row i needs the rows needs[starts[i]] ... needs[ends[i] - 1], all of them before i.
typedef struct {
    int64_t rows;
    int64_t levels;
    const int64_t *starts;
    const int64_t *ends;
    const uint32_t *needs;
    const float *costs; // of the rows; NULL for those of a scalar solve
    int line_shift;     // the results of 2^line_shift rows share a cache line
    bool routed;        // it is of a solve that has routes (route.h)
} bt_graph;

// The cost model. Its unit is one entry of a scalar solve.
#define BT_COST_SECONDS 1e-9 // roughly
enum {
    BT_COST_ROW = 4,          // a row or a pivot: loop set-up and a division
    BT_COST_JUMP = 60,        // going on at a row that is not the next in memory
    BT_COST_FETCHED_JUMP = 5, // the same on a route, which fetches ahead
    BT_COST_TASK = 400,       // its first loads and last stores, which nothing overlaps
    BT_COST_REMOTE_LINE = 13, // a cache line of another thread's results; such loads overlap
    BT_COST_WAIT = 40,        // reading another thread's progress
    BT_COST_HANDOFF = 100,    // from the end of a task until another thread sees it
    BT_COST_TEAM = 3000,      // starting and joining threads
    BT_COST_TEAM_MEMBER = 300,
};

static inline double bt_row_cost(const bt_graph *graph, int64_t row)
{
    return graph->costs != NULL ? graph->costs[row]
                                : (double)(BT_COST_ROW + graph->ends[row] - graph->starts[row]);
}

// What a real solve along a route (route.h) takes, as a part of its cost. The part grows as the
// matrix outgrows the caches.
static inline double bt_route_scale(double cost)
{
    return 0.55 + (1.2 * cost / (cost + 4e6));
}
