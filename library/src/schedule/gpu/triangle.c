#include "schedule/gpu/triangle.h"

#include "schedule/gpu/levels.h"

rocsparse_status bt_find_triangle(bt_arena *arena, const bt_pattern *pattern, bt_triangle which,
                                  int terms_per_lane, int32_t *levels, bt_triangle_graph *triangle,
                                  bt_triangle_facts *facts)
{
    const bt_queue *queue = arena->queue;
    const int64_t rows = pattern->rows;
    bt_graph *graph = &triangle->graph;
    *triangle = (bt_triangle_graph){.graph = {.node_count = (int32_t)rows,
                                              .needs_per_term = 1,
                                              .descending = which.upper != which.transposed,
                                              .levels = levels},
                                    .terms_per_lane = terms_per_lane};
    BT_TRY(bt_totals_open(arena, &triangle->totals));
    BT_TRY(bt_view_rows(arena, pattern, which.transposed, triangle->totals, &triangle->view));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(graph->nodes, rows), BT_ARRAY(graph->needs, pattern->entries),
                   BT_ARRAY(triangle->term_offsets, pattern->entries),
                   BT_ARRAY(triangle->diagonal_offsets, rows)));
    BT_TRY(bt_launch_over(queue, bt_survey_triangle_kernel(), rows, triangle));
    BT_TRY(bt_start_finding_levels(queue, graph, triangle->totals));

    bt_totals totals;
    BT_TRY(bt_read_totals(queue, triangle->totals, &totals));
    if (totals.maxima[BT_ANY_UNSORTED] != 0) {
        BT_TRY(bt_refuse_repeats(arena, &triangle->view, triangle->totals));
    }
    graph->level_count = (int64_t)totals.last_level + 1;
    graph->term_count = (int64_t)totals.sums[BT_DEPENDENCIES];
    *facts = (bt_triangle_facts){
        .rows = rows,
        .entries = pattern->entries,
        .dependencies = graph->term_count,
        .levels = graph->level_count,
        .longest_row = (int64_t)totals.maxima[BT_MOST_DEPENDENCIES],
        .missing_diagonal = bt_first_row(&totals, BT_FIRST_MISSING_DIAGONAL),
    };
    return rocsparse_status_success;
}
