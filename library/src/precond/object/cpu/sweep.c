#include "precond/object/cpu/sweep.h"

#include "schedule/cpu/chain.h"

#include <string.h>

typedef struct {
    const bt_factor_graph *found;
    bt_sweep *sweep;
    bt_sorter *sorter;
    bt_row_group *groups; // with room for the most that there can be
    bt_row_group open;    // the group that the next row may join
    bt_sweep_segment next;
} packer;

static void close_group(packer *out)
{
    if (out->open.count > 0) {
        out->groups[out->next.first_group++] = out->open;
    }
    out->open.count = 0;
}

static void pack_row(packer *out, uint32_t row, bool chained)
{
    const bt_factor_graph *found = out->found;
    const bt_sweep *sweep = out->sweep;
    const int64_t first = found->graph.starts[row];
    const uint32_t length = (uint32_t)(found->graph.ends[row] - first);
    const uint32_t marked = length + (chained && sweep->dim == 1 ? BT_CHAINED : 0);
    if (marked != out->open.length) {
        close_group(out);
        out->open.length = marked;
    }
    out->open.count++;
    sweep->rows[out->next.first_row++] = bt_graph_row(found, row);
    const int64_t place = out->next.first_need;
    for (int64_t k = 0; k < length; k++) {
        const int32_t distance = (int32_t)(row - found->graph.needs[first + k]) * sweep->dim;
        const int32_t offset = found->descends ? distance : -distance;
        if (sweep->wide) {
            ((int32_t *)sweep->offsets)[place + k] = offset;
        } else {
            ((int16_t *)sweep->offsets)[place + k] = (int16_t)offset;
        }
        if (sweep->positions != NULL) {
            sweep->positions[place + k] = found->positions[first + k];
        }
    }
    out->next.first_need += length;
}

static void pack_window(packer *out, bt_window window)
{
    for (int begin = 0, end = 0; begin < window.count; begin = end) {
        end = bt_chain_end(&out->found->graph, window, begin);
        for (int place = begin; place < end; place++) {
            pack_row(out, window.rows[place], place > begin && end - begin >= BT_SHORTEST_CHAIN);
        }
    }
}

static void pack_segment(packer *out, bt_row_span span)
{
    out->sweep->segments[span.task] = out->next;
    while (span.begin < span.end) {
        const bt_window window = bt_sort_window(out->sorter, span);
        pack_window(out, window);
        span.begin += window.count;
    }
    close_group(out);
    out->groups[out->next.first_group++] = (bt_row_group){0};
}

// A list's segments lie end to end, so that its thread reads one stream, from pages of its own.
static void pack_segments(packer *out, const bt_task_lists *lists)
{
    if (lists->count == 0) {
        pack_segment(out, (bt_row_span){.end = out->found->graph.rows});
    }
    for (int list = 0; list < lists->count; list++) {
        for (uint32_t task = lists->first_task[list]; task != BT_NO_TASK;
             task = lists->tasks[task].next) {
            pack_segment(out, bt_task_span(lists, task));
        }
    }
}

rocsparse_status bt_pack_sweep(const bt_factor_graph *found, const bt_cpu_schedule *schedule,
                               bt_arena *arena, bt_arena *memory, bt_sweep *sweep)
{
    const int64_t rows = found->graph.rows;
    const int64_t needs = found->graph.starts[rows];
    sweep->descends = found->descends;
    sweep->wide = sweep->dim > 1 || found->bandwidth > INT16_MAX;
    sweep->segment_count = bt_chained_task_count(schedule);
    BT_TRY(BT_TAKE(memory, BT_ARRAY(sweep->segments, sweep->segment_count),
                   BT_ARRAY(sweep->rows, rows + BT_SWEEP_ROWS_AHEAD),
                   {(void *)&sweep->offsets,
                    (size_t)needs * (sweep->wide ? sizeof(int32_t) : sizeof(int16_t))}));
    if (found->positions != NULL) {
        BT_TRY(BT_TAKE(memory, BT_ARRAY(sweep->positions, needs)));
    }
    packer out = {.found = found, .sweep = sweep};
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(out.groups, rows + sweep->segment_count)));
    BT_TRY(bt_sorter_create(&found->graph, arena, &out.sorter));
    pack_segments(&out, &schedule->lists);
    memset(sweep->rows + rows, 0, BT_SWEEP_ROWS_AHEAD * sizeof *sweep->rows);

    BT_TRY(BT_TAKE(memory, BT_ARRAY(sweep->groups, out.next.first_group)));
    memcpy(sweep->groups, out.groups, out.next.first_group * sizeof *sweep->groups);
    return rocsparse_status_success;
}
