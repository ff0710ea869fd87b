// A pattern, its transpose or their union, as lists of neighbours.
#pragma once

#include "precond/symbolic/symbolic.h"

// Each list ascends, and includes the vertex itself.
typedef struct {
    int32_t vertices;
    const int64_t *starts; // wide, since a union can have twice a pattern's entries
    const int32_t *neighbours;
} bt_graph;

// Shares the pattern's columns.
rocsparse_status bt_graph_of_rows(bt_arena *arena, const bt_host_pattern *pattern, bt_graph *graph);

rocsparse_status bt_graph_of_columns(bt_arena *arena, const bt_host_pattern *pattern,
                                     bt_graph *graph);

// Of A + A^T.
rocsparse_status bt_graph_of_both(bt_arena *arena, const bt_host_pattern *pattern, bt_graph *graph);
