// A chunk is some consecutive rows that one thread takes together, which keeps the caller's arrays
// streaming. Chunks have levels as rows do: a chunk needs only itself and lower levels.
#pragma once

#include "runtime/arena.h"
#include "schedule/cpu/graph.h"

#include <stdbool.h>

typedef struct {
    double grain; // a chunk ends when it costs this much
    // It also ends before a row that would delay it, or that it would delay for no reason. On a
    // mesh that finds the lines of the grid; on a scattered pattern it leaves single rows.
    bool follow_levels;
} bt_cut;

typedef struct {
    uint32_t begin;
    uint32_t end;
    float cost;
} bt_chunk;

typedef struct {
    int64_t count;
    int64_t levels;
    bt_chunk *by_level;     // in row order within a level
    uint32_t *level_starts; // in by_level, then the count
} bt_chunks;

// The chunks lie in the arena.
rocsparse_status bt_chunks_cut(const bt_cpu_graph *graph, bt_cut cut, bt_arena *arena,
                               bt_chunks *chunks);
