#include "schedule/cpu/graph.h"

rocsparse_status bt_count_levels(bt_cpu_graph *graph, bt_arena *arena)
{
    uint32_t *depths = NULL;
    uint32_t levels = 0;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(depths, graph->rows)));
    for (int64_t row = 0; row < graph->rows; row++) {
        uint32_t deepest = 0;
        for (int64_t k = graph->starts[row]; k < graph->ends[row]; k++) {
            deepest = depths[graph->needs[k]] > deepest ? depths[graph->needs[k]] : deepest;
        }
        depths[row] = deepest + 1;
        levels = depths[row] > levels ? depths[row] : levels;
    }
    graph->levels = levels;
    return rocsparse_status_success;
}
