// One search from all unmatched rows takes the slack from a path to each free column. Depth-first
// passes then flip disjoint paths without slack, as Pothen and Fan do for unweighted matchings.
// This shares the work where searches from single rows would each cross the same large region.
#include "precond/symbolic/assignment/matcher.h"

#include <string.h>

enum { MOST_PASSES = 6 };

static void scan_row(bt_matcher *s, int32_t row, double row_distance)
{
    for (int32_t e = s->pattern->starts[row]; e < s->pattern->starts[row + 1]; e++) {
        const double distance = row_distance + bt_slack(s, row, e);
        if (distance < s->distances[s->pattern->columns[e]]) {
            bt_reach_column(s, s->pattern->columns[e], distance);
        }
    }
}

static void tighten_paths(bt_matcher *s)
{
    for (int32_t row = 0; row < s->pattern->rows; row++) {
        if (s->result.column_for_row[row] < 0) {
            scan_row(s, row, 0);
        }
    }
    double radius = 0;
    for (int32_t free_columns = s->unmatched_rows; free_columns > 0 && s->frontier.count > 0;) {
        const int32_t column = bt_heap_take_nearest(&s->frontier);
        radius = s->distances[column];
        if (s->result.row_for_column[column] < 0) {
            free_columns--;
        } else {
            scan_row(s, s->result.row_for_column[column], radius);
        }
    }
    for (int32_t row = 0; row < s->pattern->rows; row++) {
        s->result.row_duals[row] += s->result.column_for_row[row] < 0 ? radius : 0;
    }
    bt_move_duals(s, radius);
    bt_end_search(s, INFINITY);
}

// Returns a column without slack that this pass has not reached, a free one if it can, or -1.
static int32_t choose_column(const bt_matcher *s, int32_t row, bool backwards)
{
    int32_t *tried = &s->entries_tried[row];
    const int32_t free_column = *tried == 0 ? bt_find_free_column(s, row) : -1;
    if (free_column >= 0) {
        return free_column;
    }
    const int32_t first = s->pattern->starts[row];
    const int32_t length = s->pattern->starts[row + 1] - first;
    while (*tried < length) {
        const int32_t e = first + (backwards ? length - 1 - *tried : *tried);
        ++*tried;
        if (s->reached_from[s->pattern->columns[e]] < 0 && bt_slack(s, row, e) == 0) {
            return s->pattern->columns[e];
        }
    }
    return -1;
}

static void descend_from(bt_matcher *s, int32_t root, bool backwards)
{
    for (int32_t row = root; row >= 0;) {
        const int32_t column = choose_column(s, row, backwards);
        if (column < 0) {
            row = row == root ? -1 : s->reached_from[s->result.column_for_row[row]];
            continue;
        }
        s->reached_from[column] = row;
        row = s->result.row_for_column[column];
        if (row < 0) {
            bt_flip_path(s, column);
        }
    }
}

void bt_augment_many(bt_matcher *s)
{
    const int32_t rows = s->pattern->rows;
    tighten_paths(s);
    for (int pass = 0; pass < MOST_PASSES && s->unmatched_rows > 0; pass++) {
        const int32_t before = s->unmatched_rows;
        memset(s->reached_from, -1, (size_t)rows * sizeof *s->reached_from);
        memset(s->entries_tried, 0, (size_t)rows * sizeof *s->entries_tried);
        for (int32_t row = 0; row < rows; row++) {
            if (s->result.column_for_row[row] < 0) {
                descend_from(s, row, pass % 2 == 1); // one direction would meet the same dead ends
            }
        }
        if (before - s->unmatched_rows < 2) {
            break;
        }
    }
}
