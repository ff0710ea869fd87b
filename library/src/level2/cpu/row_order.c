#include "level2/cpu/row_order.h"

#include <string.h>

enum {
    // Sizes of a window, as costs. The least fits the first-level cache, so that taking its rows
    // out of order causes no misses.
    LEAST_WINDOW = 1536,
    WINDOW_RATIO = 4,
    GREATEST_WINDOW = LEAST_WINDOW * WINDOW_RATIO * WINDOW_RATIO,
    MOST_ROWS = GREATEST_WINDOW / BT_COST_ROW,
    LATENCY = 28, // the work that a core can do until a row's result has come
    WIDEST_SPACING = 1 + (LATENCY / BT_COST_ROW),
    LENGTHS = 256,      // longer rows gain nothing in a group
    FURTHEST_BACK = 32, // among the groups of its length, a row joins one of the latest so many
};

// Waiting for this share of the work costs nothing: the processor hides it by running ahead.
#define TOLERATED_WAITING 0.75

typedef struct {
    uint32_t earlier; // group of the same length
    int size;
    int next_place;    // among the sorted rows, for the group's next row
    bool needs_itself; // one of its rows needs another
} length_group;

typedef struct {
    uint32_t group;
    int tick; // the one that the row has taken, if its group is spaced out
} row_place;

// A moment at which the core can start one row.
typedef struct {
    uint32_t row;
    int skip; // so many ticks from here on are known to be taken; 0 if this one is free
} tick;

// Groups are numbered from 1 and on through all windows, so that those of earlier windows never
// look open.
struct bt_sorter {
    bt_cpu_graph graph;
    uint32_t first_group; // of the window
    uint32_t next_group;
    uint32_t latest[LENGTHS]; // group of each length, or 0
    row_place *of_row;
    length_group *groups; // of the window
    uint32_t *given;      // the window's rows in their first order
    uint32_t *sorted;
    tick *ticks; // all free between two uses
};

rocsparse_status bt_sorter_create(const bt_cpu_graph *graph, bt_arena *arena, bt_sorter **sorter)
{
    const int64_t most = graph->rows < MOST_ROWS ? graph->rows : MOST_ROWS;
    bt_sorter made = {.graph = *graph, .next_group = 1};
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(*sorter, 1), BT_ARRAY(made.of_row, graph->rows),
                           BT_ARRAY(made.groups, most), BT_ARRAY(made.given, most),
                           BT_ARRAY(made.sorted, most),
                           BT_ARRAY(made.ticks, WIDEST_SPACING * most)));
    memset(made.of_row, 0, (size_t)graph->rows * sizeof *made.of_row);
    memset(made.ticks, 0, (size_t)(WIDEST_SPACING * most) * sizeof *made.ticks);
    **sorter = made;
    return rocsparse_status_success;
}

static length_group *group_numbered(bt_sorter *sorter, uint32_t number)
{
    return &sorter->groups[number - sorter->first_group];
}

// A row joins the earliest group of its length that does not come before the group of any row that
// it needs. If there is none, it opens a new one.
static void join_group(bt_sorter *sorter, uint32_t row)
{
    const bt_cpu_graph *graph = &sorter->graph;
    uint32_t needed = 0;
    for (int64_t k = graph->starts[row]; k < graph->ends[row]; k++) {
        const uint32_t group = sorter->of_row[graph->needs[k]].group;
        needed = group > needed ? group : needed;
    }
    const uint32_t lowest = needed > sorter->first_group ? needed : sorter->first_group;
    const int64_t length = graph->ends[row] - graph->starts[row];
    const uint32_t latest = length < LENGTHS ? sorter->latest[length] : 0;
    uint32_t group = latest;
    if (latest < lowest) {
        group = sorter->next_group++;
        *group_numbered(sorter, group) = (length_group){.earlier = latest};
        if (length < LENGTHS) {
            sorter->latest[length] = group;
        }
    }
    for (int k = 1; k < FURTHEST_BACK && group_numbered(sorter, group)->earlier >= lowest; k++) {
        group = group_numbered(sorter, group)->earlier;
    }
    sorter->of_row[row].group = group;
    group_numbered(sorter, group)->size++;
    group_numbered(sorter, group)->needs_itself |= group == needed;
}

// Takes the first free tick from `place` on, and returns it.
static int take_tick(tick *ticks, int place, uint32_t row)
{
    while (ticks[place].skip != 0) {
        const int next = place + ticks[place].skip;
        ticks[place].skip += ticks[next].skip;
        place = next;
    }
    ticks[place] = (tick){row, 1};
    return place;
}

static double cost_of(const bt_cpu_graph *graph, const uint32_t *rows, int count)
{
    double cost = 0;
    for (int place = 0; place < count; place++) {
        cost += bt_row_cost(graph, rows[place]);
    }
    return cost;
}

// Each row of a group takes the first free tick that is a latency after those of the rows that it
// needs. On a mesh, a few grid lines then take turns.
static void space_out(bt_sorter *sorter, uint32_t *rows, int count)
{
    const bt_cpu_graph *graph = &sorter->graph;
    const int spacing = 1 + (int)(LATENCY * count / cost_of(graph, rows, count));
    if (spacing == 1) {
        return;
    }
    const uint32_t group = sorter->of_row[rows[0]].group;
    int end = 0;
    for (int place = 0; place < count; place++) {
        const uint32_t row = rows[place];
        int earliest = 0;
        for (int64_t k = graph->starts[row]; k < graph->ends[row]; k++) {
            const row_place need = sorter->of_row[graph->needs[k]];
            const int after = need.group == group ? need.tick + spacing : 0;
            earliest = after > earliest ? after : earliest;
        }
        const int taken = take_tick(sorter->ticks, earliest, row);
        sorter->of_row[row].tick = taken;
        end = taken < end ? end : taken + 1;
    }
    for (tick *next = sorter->ticks; next < sorter->ticks + end; next++) {
        if (next->skip != 0) {
            next->skip = 0;
            *rows++ = next->row;
        }
    }
}

static void sort_into_groups(bt_sorter *sorter, int count)
{
    const uint32_t *rows = sorter->given;
    sorter->first_group = sorter->next_group;
    for (int place = 0; place < count; place++) {
        join_group(sorter, rows[place]);
    }
    length_group *const groups = sorter->groups;
    const uint32_t group_count = sorter->next_group - sorter->first_group;
    int begin = 0;
    for (uint32_t k = 0; k < group_count; k++) {
        groups[k].next_place = begin;
        begin += groups[k].size;
    }
    for (int place = 0; place < count; place++) {
        const uint32_t row = rows[place];
        sorter->sorted[group_numbered(sorter, sorter->of_row[row].group)->next_place++] = row;
    }
    begin = 0;
    for (uint32_t k = 0; k < group_count; begin += groups[k++].size) {
        if (groups[k].needs_itself) {
            space_out(sorter, sorter->sorted + begin, groups[k].size);
        }
    }
}

// Whether `row` needs `other`, judged by its last two needs alone, which are the nearest.
static bool waits_for(const bt_cpu_graph *graph, uint32_t row, uint32_t other)
{
    const int64_t length = graph->ends[row] - graph->starts[row];
    const uint32_t *end = graph->needs + graph->ends[row];
    return (length > 0 && end[-1] == other) || (length > 1 && end[-2] == other);
}

static void sort_rows(bt_sorter *sorter, int count)
{
    sort_into_groups(sorter, count);
    uint32_t *rows = sorter->sorted;
    int chained = 0;
    for (int place = 1; place < count; place++) {
        chained += waits_for(&sorter->graph, rows[place], rows[place - 1]);
    }
    if (3 * chained < count) {
        return;
    }
    // Groups would leave many rows waiting for the one before, so all lengths share one group.
    memcpy(rows, sorter->given, (size_t)count * sizeof *rows);
    for (int place = 0; place < count; place++) {
        sorter->of_row[rows[place]].group = sorter->first_group;
    }
    space_out(sorter, rows, count);
}

// How long the sorted rows would wait for their last needs.
static double waiting_cost(const bt_sorter *sorter, int count)
{
    const uint32_t *rows = sorter->sorted;
    double waiting = 0;
    for (int place = 1; place < count; place++) {
        double left = LATENCY;
        for (int earlier = place - 1; earlier >= 0 && left > 0; earlier--) {
            left -= bt_row_cost(&sorter->graph, rows[earlier]);
            if (left > 0 && waits_for(&sorter->graph, rows[place], rows[earlier])) {
                waiting += left;
            }
        }
    }
    return waiting;
}

// The window widens while its rows would wait too long.
bt_window bt_sort_window(bt_sorter *sorter, bt_row_span span)
{
    int count = 0;
    double cost = 0;
    for (int limit = LEAST_WINDOW;; limit *= WINDOW_RATIO) {
        for (; span.begin + count < span.end && cost < limit; count++) {
            sorter->given[count] = (uint32_t)bt_span_row(span, span.begin + count);
            cost += bt_row_cost(&sorter->graph, sorter->given[count]);
        }
        sort_rows(sorter, count);
        if (limit == GREATEST_WINDOW || span.begin + count == span.end ||
            waiting_cost(sorter, count) < TOLERATED_WAITING * cost) {
            return (bt_window){sorter->sorted, count};
        }
    }
}
