#include "precond/object/colouring.h"

#include "schedule/gpu/levels.h"
#include "schedule/gpu/triangle.h"

rocsparse_status bt_colour(bt_arena *arena, const bt_owned_pattern *pattern, const int *cycles,
                           int count, int32_t *numbers, int64_t *natural_levels)
{
    const bt_pattern view = bt_view_of(pattern);
    bt_triangle_graph lower;
    bt_triangle_facts facts;
    BT_TRY(bt_find_triangle(arena, &view, (bt_triangle){0}, 1, numbers, &lower, &facts));
    *natural_levels = facts.levels;

    bt_level_search search = {.graph = lower.graph, .rules = count};
    for (int k = 0; k < count; k++) {
        search.cycles[k] = cycles[k];
    }
    BT_TRY(bt_totals_open(arena, &search.totals));
    return bt_start_search(arena->queue, &search);
}
