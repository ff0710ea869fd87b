#include "schedule/colouring.h"

#include "schedule/gpu/levels.h"
#include "schedule/gpu/triangle.h"

// `search` has its rules, and receives the rest.
static rocsparse_status start_colouring(bt_arena *arena, const bt_pattern *pattern,
                                        int32_t *numbers, int64_t *natural_levels,
                                        bt_level_search *search)
{
    bt_triangle_graph lower;
    bt_triangle_facts facts;
    BT_TRY(bt_find_triangle(arena, pattern, (bt_triangle){0}, 1, numbers, &lower, &facts));
    *natural_levels = facts.levels;
    search->graph = lower.graph;
    BT_TRY(bt_totals_open(arena, &search->totals));
    return bt_start_search(arena->queue, search);
}

rocsparse_status bt_colour(bt_arena *arena, const bt_pattern *pattern, const int *cycles, int count,
                           int32_t *numbers, int64_t *natural_levels)
{
    bt_level_search search = {.rules = count};
    for (int k = 0; k < count; k++) {
        search.cycles[k] = cycles[k];
    }
    return start_colouring(arena, pattern, numbers, natural_levels, &search);
}

rocsparse_status bt_colour_greedily(bt_arena *arena, const bt_pattern *pattern, int32_t *colours,
                                    int64_t *count)
{
    bt_level_search search = {.rules = 1, .cycles = {BT_GREEDY}};
    int64_t levels = 0;
    bt_totals totals;
    BT_TRY(start_colouring(arena, pattern, colours, &levels, &search));
    BT_TRY(bt_read_totals(arena->queue, search.totals, &totals));
    *count = (int64_t)totals.last_level + 1;
    return rocsparse_status_success;
}
