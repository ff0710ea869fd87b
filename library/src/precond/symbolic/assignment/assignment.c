// A greedy start, then shortest augmenting paths.
#include "precond/symbolic/assignment/matcher.h"

// Each way of augmenting takes quadratic time on some matrices that the other finds easy, so they
// take turns. A turn of searches from single rows is worth this many passes over the matrix.
enum { PASSES_PER_TURN = 2 };

// Gives each column an entry without slack.
static void start_duals(const bt_matcher *s)
{
    const bt_host_pattern *pattern = s->pattern;
    double *duals = s->result.column_duals;
    for (int32_t k = 0; k < pattern->rows; k++) {
        s->result.row_duals[k] = 0;
        duals[k] = INFINITY;
    }
    for (int32_t e = 0; e < pattern->starts[pattern->rows]; e++) {
        const int32_t column = pattern->columns[e];
        duals[column] = s->costs[e] < duals[column] ? s->costs[e] : duals[column];
    }
    for (int32_t column = 0; column < pattern->rows; column++) {
        duals[column] = duals[column] < INFINITY ? duals[column] : 0;
    }
}

static void pair(bt_matcher *s, int32_t row, int32_t column)
{
    s->reached_from[column] = row;
    bt_flip_path(s, column);
}

// The diagonal comes first, so that rows do not move for a tie.
static void match_greedily(bt_matcher *s)
{
    const bt_host_pattern *pattern = s->pattern;
    for (int32_t row = 0; row < pattern->rows; row++) {
        for (int32_t e = pattern->starts[row]; e < pattern->starts[row + 1]; e++) {
            if (pattern->columns[e] == row && bt_slack(s, row, e) == 0) {
                pair(s, row, row);
            }
        }
    }
    for (int32_t row = 0; row < pattern->rows; row++) {
        const int32_t column = s->result.column_for_row[row] < 0 ? bt_find_free_column(s, row) : -1;
        if (column >= 0) {
            pair(s, row, column);
        }
    }
}

// In the rows' own order, each search along a chain can cross all that the earlier ones matched.
// In a scattered order, matched stretches merge as in a balanced tree.
static void match_remaining_rows(bt_matcher *s)
{
    const uint32_t rows = (uint32_t)s->pattern->rows;
    uint32_t period = 1;
    while (period < rows) {
        period *= 2;
    }
    int64_t scanned = 0;
    uint32_t row = 0;
    for (uint32_t k = 0; k < period && s->unmatched_rows > 0; k++) {
        if (scanned > (int64_t)PASSES_PER_TURN * s->pattern->starts[rows]) {
            bt_augment_many(s);
            scanned = 0;
        }
        if (row < rows && s->result.column_for_row[row] < 0) {
            scanned += bt_augment_one(s, (int32_t)row);
        }
        row = (row * 1664525U + 1013904223U) & (period - 1); // comes to each number once
    }
}

rocsparse_status bt_assign(bt_arena *arena, const bt_host_pattern *pattern, const double *costs,
                           bt_assignment *assignment)
{
    const int32_t rows = pattern->rows;
    bt_matcher s = {.pattern = pattern, .costs = costs, .unmatched_rows = rows};
    BT_TRY(BT_TAKE_ON_HOST(
        arena, BT_ARRAY(s.result.row_for_column, rows), BT_ARRAY(s.result.column_for_row, rows),
        BT_ARRAY(s.result.row_duals, rows), BT_ARRAY(s.result.column_duals, rows),
        BT_ARRAY(s.distances, rows), BT_ARRAY(s.reached_from, rows),
        BT_ARRAY(s.entries_tried, rows), BT_ARRAY(s.reached, rows),
        BT_ARRAY(s.frontier.nodes, rows), BT_ARRAY(s.frontier.places, rows)));
    for (int32_t k = 0; k < rows; k++) {
        s.result.row_for_column[k] = s.result.column_for_row[k] = -1;
        s.distances[k] = INFINITY;
    }
    start_duals(&s);
    match_greedily(&s);
    match_remaining_rows(&s);
    *assignment = s.result;
    return rocsparse_status_success;
}
