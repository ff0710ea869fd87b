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

// In a chain, each row's last need is the row before it, whose result can stay in a register.
enum { BT_SHORTEST_CHAIN = 8 }; // shorter ones would only add branches to mispredict

// Added to the packed length of a row that goes on with a chain.
#define BT_CHAINED 0x80000000U

// The end of the chain that starts at the window's row `begin`.
static inline int bt_chain_end(const bt_cpu_graph *graph, bt_window window, int begin)
{
    int end = begin + 1;
    for (; end < window.count; end++) {
        const uint32_t row = window.rows[end];
        if (graph->ends[row] == graph->starts[row] ||
            graph->needs[graph->ends[row] - 1] != window.rows[end - 1]) {
            break;
        }
    }
    return end;
}
