// Reordering nearby rows for one core. Rows of one length are gathered into runs, whose loops have
// no branch to mispredict, and a row keeps its distance from those that it needs.
#pragma once

#include "schedule/cpu/graph.h"
#include "schedule/cpu/sweep.h"

typedef struct bt_sorter bt_sorter;

// For the graph of a solve. NULL without memory.
bt_sorter *bt_sorter_new(const bt_graph *graph);
void bt_sorter_free(bt_sorter *sorter);

typedef struct {
    const uint32_t *rows; // valid until the sorter's next window
    int count;
} bt_window;

// The first rows of a span that is not empty, reordered. Each still follows those that it needs.
bt_window bt_sort_window(bt_sorter *sorter, bt_span span);
