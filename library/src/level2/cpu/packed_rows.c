#include "level2/cpu/packed_rows.h"

#include "level2/cpu/plan.h"

#include <string.h>

typedef struct {
    const bt_plan *plan;
    const bt_cpu_graph *graph;
    bt_packed_rows *packed;
    bt_sorter *sorter;
    bt_segment next; // where the next row and word go
} packer;

static void pack_row(packer *out, uint32_t row, bool chained)
{
    const bt_plan *plan = out->plan;
    const bt_triangle_rows *rows = &plan->rows;
    out->packed->rows[out->next.first_row++] =
        (bt_packed_row){(uint32_t)bt_plan_row(plan, row), (uint32_t)(rows->diagonals[row] + 1)};
    out->packed->words[out->next.first_word++] =
        (uint32_t)(rows->starts[row + 1] - rows->starts[row]) + (chained ? BT_CHAINED : 0);
    for (int64_t k = rows->starts[row]; k < rows->starts[row + 1]; k++) {
        out->packed->words[out->next.first_word++] = (uint32_t)bt_plan_row(plan, rows->needs[k]);
    }
}

static void pack_window(packer *out, bt_window window)
{
    for (int begin = 0, end = 0; begin < window.count; begin = end) {
        end = bt_chain_end(out->graph, window, begin);
        for (int place = begin; place < end; place++) {
            pack_row(out, window.rows[place], place > begin && end - begin >= BT_SHORTEST_CHAIN);
        }
    }
}

static void pack_segment(packer *out, bt_row_span span)
{
    out->packed->segments[span.task] = out->next;
    while (span.begin < span.end) {
        const bt_window window = bt_sort_window(out->sorter, span);
        pack_window(out, window);
        span.begin += window.count;
    }
    out->packed->words[out->next.first_word++] = BT_END_OF_SEGMENT;
}

// A list's segments lie end to end, so that a thread fetches the first values of its next task
// before it has to wait for that task.
static void pack_segments(packer *out, const bt_task_lists *lists)
{
    if (lists == NULL) {
        pack_segment(out, (bt_row_span){.end = out->graph->rows});
        return;
    }
    for (int list = 0; list < lists->count; list++) {
        for (uint32_t task = lists->first_task[list]; task != BT_NO_TASK;
             task = lists->tasks[task].next) {
            pack_segment(out, bt_task_span(lists, task));
        }
    }
}

// Beside its needs a row takes one word for its length, and at most one to end a segment.
bool bt_rows_can_be_packed(const bt_plan *plan)
{
    return plan->rows.positions == NULL && plan->facts.entries > 0 &&
           plan->facts.entries + (2 * plan->facts.rows) <= UINT32_MAX;
}

rocsparse_status bt_pack_rows(bt_plan *plan, const bt_cpu_graph *graph, const bt_task_lists *lists,
                              bt_arena *arena, bt_packed_rows *packed)
{
    const int64_t segments = lists != NULL ? lists->task_count : 1;
    const int64_t words = segments + graph->rows + plan->facts.dependencies;
    packer out = {.plan = plan, .graph = graph, .packed = packed};
    BT_TRY(BT_TAKE_ON_HOST(&plan->memory, BT_ARRAY(packed->segments, segments),
                           BT_ARRAY(packed->words, words),
                           BT_ARRAY(packed->rows, graph->rows + BT_ROWS_AHEAD)));
    BT_TRY(bt_sorter_create(graph, arena, &out.sorter));
    pack_segments(&out, lists);
    memset(packed->rows + graph->rows, 0, BT_ROWS_AHEAD * sizeof *packed->rows);
    packed->bytes = ((size_t)segments * sizeof *packed->segments) +
                    ((size_t)words * sizeof *packed->words) +
                    ((size_t)graph->rows * sizeof *packed->rows);
    return rocsparse_status_success;
}
