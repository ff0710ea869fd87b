// Reordering nearby rows for one core. Within a window of rows, those of one length are gathered
// into a length group, whose loop has no branch to mispredict. A row also keeps its distance from
// the rows that it needs, so that the core has other work while their results are on the way.
#pragma once

#include "runtime/arena.h"
#include "schedule/cpu/graph.h"
#include "schedule/cpu/row_span.h"

typedef struct bt_sorter bt_sorter;

// For the graph of a solve. The sorter lies in the arena.
rocsparse_status bt_sorter_create(const bt_cpu_graph *graph, bt_arena *arena, bt_sorter **sorter);

typedef struct {
    const uint32_t *rows; // valid until the sorter's next window
    int count;
} bt_window;

// The first rows of a span that is not empty, reordered. Each still follows those that it needs.
bt_window bt_sort_window(bt_sorter *sorter, bt_row_span span);
