// What the (block) rows of a triangular factor need of each other.
#pragma once

#include "precond/object/apply.h"
#include "schedule/cpu/graph.h"

// The graph is always lower. Where the solve descends, rows are counted from the end.
typedef struct {
    bt_cpu_graph graph; // its costs and scales are left to the caller
    bool descends;
    int32_t *positions; // by need: of its block in the factor. NULL unless that is transposed.
    int64_t bandwidth;  // the greatest distance from a row to one that it needs
} bt_factor_graph;

// From the factor's numbering to the graph's, and back.
static inline int32_t bt_graph_row(const bt_factor_graph *found, int64_t row)
{
    return (int32_t)(found->descends ? found->graph.rows - 1 - row : row);
}

// The arrays lie in the arena.
rocsparse_status bt_find_factor_graph(const bt_triangular_factor *factor, bt_arena *arena,
                                      bt_factor_graph *found);
