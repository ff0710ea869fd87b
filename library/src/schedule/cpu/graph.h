// What the cpu scheduler sees of a solve or a factorization.
#pragma once

#include "runtime/arena.h"
#include "schedule/cpu/cost_model.h"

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
    const float *costs;    // of the rows; NULL for those of a scalar solve
    double scale;          // how many times those costs the commonest call is expected to have
    double heaviest_scale; // the same for the heaviest
    int cache_line_log2;   // the results of 2^cache_line_log2 rows share a cache line
    bool has_packed_rows;  // the commonest call reads the rows from a packed copy
} bt_cpu_graph;

static inline double bt_row_cost(const bt_cpu_graph *graph, int64_t row)
{
    return graph->costs != NULL ? graph->costs[row]
                                : (double)(BT_COST_ROW + graph->ends[row] - graph->starts[row]);
}

// Sets the graph's `levels`. `arena` is for temporary memory.
rocsparse_status bt_count_levels(bt_cpu_graph *graph, bt_arena *arena);
