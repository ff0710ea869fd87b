// What the two ways of enlarging a matching share. An entry's slack is its cost less its two duals.
// A path leads from an unmatched row to a free column, and every second entry on it is matched.
// Once the duals leave it no slack, flipping it matches one more row at the least cost.
#pragma once

#include "precond/symbolic/assignment/assignment.h"
#include "precond/symbolic/assignment/distance_heap.h"

#include <math.h>

typedef struct {
    const bt_host_pattern *pattern;
    const double *costs;
    bt_assignment result;
    int32_t unmatched_rows;

    // The current search. A distance is a path's sum of slacks.
    double *distances;      // by column; INFINITY: not reached; -INFINITY: leads to no free column
    int32_t *reached_from;  // by column, a row
    int32_t *entries_tried; // by row
    int32_t *reached;       // the columns that this search gave a distance
    int32_t reached_count;
    bt_distance_heap frontier;
} bt_matcher;

// Matches this row if any path can. Returns the number of entries in the rows that it scanned.
int64_t bt_augment_one(bt_matcher *s, int32_t root);

// Matches as many rows as a few passes over the matrix can.
void bt_augment_many(bt_matcher *s);

static inline double bt_slack(const bt_matcher *s, int32_t row, int32_t entry)
{
    const double slack = s->costs[entry] - s->result.row_duals[row] -
                         s->result.column_duals[s->pattern->columns[entry]];
    return slack > 0 ? slack : 0; // huge duals are rounded
}

// The distance must be less than the column's so far.
static inline void bt_reach_column(bt_matcher *s, int32_t column, double distance)
{
    const bool is_new = s->distances[column] == INFINITY;
    if (is_new) {
        s->reached[s->reached_count++] = column;
    }
    s->distances[column] = distance;
    bt_heap_offer(&s->frontier, column, distance, is_new);
}

// Gives the columns that were reached this distance, for the next search to find.
static inline void bt_end_search(bt_matcher *s, double distance)
{
    for (int32_t k = 0; k < s->reached_count; k++) {
        s->distances[s->reached[k]] = distance;
    }
    s->reached_count = 0;
    s->frontier.count = 0;
    s->frontier.arrivals = 0;
}

// Takes the slack from the shortest paths up to `radius`, once the caller has added that to the
// duals of the rows that they start from.
static inline void bt_move_duals(const bt_matcher *s, double radius)
{
    for (int32_t k = 0; k < s->reached_count; k++) {
        const int32_t column = s->reached[k];
        const double lead = radius - s->distances[column];
        if (lead > 0) {
            const int32_t row = s->result.row_for_column[column];
            s->result.column_duals[column] -= lead;
            if (row >= 0) {
                s->result.row_duals[row] += lead;
            }
        }
    }
}

static inline void bt_flip_path(bt_matcher *s, int32_t free_column)
{
    for (int32_t column = free_column; column >= 0;) {
        const int32_t row = s->reached_from[column];
        const int32_t given_up = s->result.column_for_row[row];
        s->result.row_for_column[column] = row;
        s->result.column_for_row[row] = column;
        column = given_up;
    }
    s->unmatched_rows--;
}

// Returns a free column that the row has without slack, or -1.
static inline int32_t bt_find_free_column(const bt_matcher *s, int32_t row)
{
    for (int32_t e = s->pattern->starts[row]; e < s->pattern->starts[row + 1]; e++) {
        const int32_t column = s->pattern->columns[e];
        if (s->result.row_for_column[column] < 0 && bt_slack(s, row, e) == 0) {
            return column;
        }
    }
    return -1;
}
