#include "level2/cpu/runs.h"

#include "common/host_array.h"

#include <string.h>

enum {
    // Costs of a window. The rows of the least stay in the first cache while they are out of order.
    LEAST_WINDOW = 1536,
    WINDOW_RATIO = 4,
    GREATEST_WINDOW = LEAST_WINDOW * WINDOW_RATIO * WINDOW_RATIO,
    MOST_ROWS = GREATEST_WINDOW / BT_COST_ROW,
    LATENCY = 28, // the work that a core can do until a row's result has come
    WIDEST_SPACING = 1 + (LATENCY / BT_COST_ROW),
    LENGTHS = 256,      // longer rows gain nothing by company
    FURTHEST_BACK = 32, // among the runs of its length, a row joins one of the latest so many
};

// As a part of the work. The processor hides that much by running ahead.
#define TOLERATED_WAITING 0.75

typedef struct {
    uint32_t earlier; // run of the same length
    int end;          // first its size, then its start, then its end among the sorted rows
    bool needs_itself;
} open_run;

typedef struct {
    uint32_t run;
    int slot;
} row_place;

typedef struct {
    uint32_t row;
    int skip; // towards the next free slot; 0 if this one is
} slot;

// Runs are numbered from 1 and on through all windows, so that older ones never look open.
struct bt_sorter {
    bt_graph graph;
    uint32_t first_run; // of the window
    uint32_t next_run;
    uint32_t latest[LENGTHS];
    row_place *of_row;
    open_run *runs;
    uint32_t *given;
    uint32_t *sorted;
    slot *slots;
};

bt_sorter *bt_sorter_new(const bt_graph *graph)
{
    bt_sorter *sorter = bt_array_new(1, sizeof *sorter);
    if (sorter == NULL) {
        return NULL;
    }
    const int64_t most = graph->rows < MOST_ROWS ? graph->rows : MOST_ROWS;
    *sorter = (bt_sorter){
        .graph = *graph,
        .next_run = 1,
        .of_row = bt_array_new(graph->rows, sizeof *sorter->of_row),
        .runs = bt_array_new(most, sizeof *sorter->runs),
        .given = bt_array_new(most, sizeof *sorter->given),
        .sorted = bt_array_new(most, sizeof *sorter->sorted),
        .slots = bt_array_new(WIDEST_SPACING * most, sizeof *sorter->slots),
    };
    if (sorter->of_row == NULL || sorter->runs == NULL || sorter->given == NULL ||
        sorter->sorted == NULL || sorter->slots == NULL) {
        bt_sorter_free(sorter);
        return NULL;
    }
    return sorter;
}

void bt_sorter_free(bt_sorter *sorter)
{
    if (sorter == NULL) {
        return;
    }
    free(sorter->of_row);
    free(sorter->runs);
    free(sorter->given);
    free(sorter->sorted);
    free(sorter->slots);
    free(sorter);
}

static open_run *run_numbered(bt_sorter *sorter, uint32_t number)
{
    return &sorter->runs[number - sorter->first_run];
}

// The earliest run of its length that is not before any row that it needs, or else a new one.
static void join_run(bt_sorter *sorter, uint32_t row)
{
    const bt_graph *graph = &sorter->graph;
    uint32_t needed = 0;
    for (int64_t k = graph->starts[row]; k < graph->ends[row]; k++) {
        const uint32_t run = sorter->of_row[graph->needs[k]].run;
        needed = run > needed ? run : needed;
    }
    const uint32_t lowest = needed > sorter->first_run ? needed : sorter->first_run;
    const int64_t length = graph->ends[row] - graph->starts[row];
    const uint32_t latest = length < LENGTHS ? sorter->latest[length] : 0;
    uint32_t run = latest;
    if (latest < lowest) {
        run = sorter->next_run++;
        *run_numbered(sorter, run) = (open_run){latest, 0, false};
        if (length < LENGTHS) {
            sorter->latest[length] = run;
        }
    }
    for (int k = 1; k < FURTHEST_BACK && run_numbered(sorter, run)->earlier >= lowest; k++) {
        run = run_numbered(sorter, run)->earlier;
    }
    sorter->of_row[row].run = run;
    run_numbered(sorter, run)->end++;
    run_numbered(sorter, run)->needs_itself |= run == needed;
}

static int take_slot(slot *slots, int place, uint32_t row)
{
    while (slots[place].skip != 0) {
        const int next = place + slots[place].skip;
        slots[place].skip += slots[next].skip;
        place = next;
    }
    slots[place] = (slot){row, 1};
    return place;
}

static double cost_of(const bt_graph *graph, const uint32_t *rows, int count)
{
    double cost = 0;
    for (int place = 0; place < count; place++) {
        cost += bt_row_cost(graph, rows[place]);
    }
    return cost;
}

// Each row of a run takes the first free slot that is a latency after those of the rows that it
// needs. On a mesh, a few lines then take turns.
static void space_out(bt_sorter *sorter, uint32_t *rows, int count)
{
    const bt_graph *graph = &sorter->graph;
    const int spacing = 1 + (int)(LATENCY * count / cost_of(graph, rows, count));
    if (spacing == 1) {
        return;
    }
    const uint32_t run = sorter->of_row[rows[0]].run;
    int end = 0;
    for (int place = 0; place < count; place++) {
        const uint32_t row = rows[place];
        int earliest = 0;
        for (int64_t k = graph->starts[row]; k < graph->ends[row]; k++) {
            const row_place need = sorter->of_row[graph->needs[k]];
            const int after = need.run == run ? need.slot + spacing : 0;
            earliest = after > earliest ? after : earliest;
        }
        const int taken = take_slot(sorter->slots, earliest, row);
        sorter->of_row[row].slot = taken;
        end = taken < end ? end : taken + 1;
    }
    for (slot *next = sorter->slots; next < sorter->slots + end; next++) {
        if (next->skip != 0) {
            next->skip = 0;
            *rows++ = next->row;
        }
    }
}

static void sort_into_runs(bt_sorter *sorter, int count)
{
    const uint32_t *rows = sorter->given;
    sorter->first_run = sorter->next_run;
    for (int place = 0; place < count; place++) {
        join_run(sorter, rows[place]);
    }
    open_run *const runs = sorter->runs;
    const uint32_t run_count = sorter->next_run - sorter->first_run;
    int begin = 0;
    for (uint32_t k = 0; k < run_count; k++) {
        const int size = runs[k].end;
        runs[k].end = begin;
        begin += size;
    }
    for (int place = 0; place < count; place++) {
        const uint32_t row = rows[place];
        sorter->sorted[run_numbered(sorter, sorter->of_row[row].run)->end++] = row;
    }
    begin = 0;
    for (uint32_t k = 0; k < run_count; begin = runs[k++].end) {
        if (runs[k].needs_itself) {
            space_out(sorter, sorter->sorted + begin, runs[k].end - begin);
        }
    }
}

// Judged by the last two needs, which are the nearest.
static bool waits_for(const bt_graph *graph, uint32_t row, uint32_t other)
{
    const int64_t length = graph->ends[row] - graph->starts[row];
    const uint32_t *end = graph->needs + graph->ends[row];
    return (length > 0 && end[-1] == other) || (length > 1 && end[-2] == other);
}

static void sort_rows(bt_sorter *sorter, int count)
{
    sort_into_runs(sorter, count);
    uint32_t *rows = sorter->sorted;
    int chained = 0;
    for (int place = 1; place < count; place++) {
        chained += waits_for(&sorter->graph, rows[place], rows[place - 1]);
    }
    if (3 * chained < count) {
        return;
    }
    // Runs would leave many rows waiting for the one before, so all lengths share one.
    memcpy(rows, sorter->given, (size_t)count * sizeof *rows);
    for (int place = 0; place < count; place++) {
        sorter->of_row[rows[place]].run = sorter->first_run;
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
bt_window bt_sort_window(bt_sorter *sorter, bt_span span)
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
