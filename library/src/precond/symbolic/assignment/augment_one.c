// Dijkstra's search from one row to the nearest free column. It is cheap while one lies near.
#include "precond/symbolic/assignment/matcher.h"

typedef struct {
    int32_t column; // -1: none yet
    double distance;
} nearest_free;

// Returns the row's length.
static int32_t scan_row(bt_matcher *s, int32_t row, double row_distance, nearest_free *nearest)
{
    const int32_t end = s->pattern->starts[row + 1];
    for (int32_t e = s->pattern->starts[row]; e < end && row_distance < nearest->distance; e++) {
        const int32_t column = s->pattern->columns[e];
        const double distance = row_distance + bt_slack(s, row, e);
        if (distance >= nearest->distance || distance >= s->distances[column]) {
            continue;
        }
        s->reached_from[column] = row;
        if (s->result.row_for_column[column] < 0) {
            *nearest = (nearest_free){column, distance};
        } else {
            bt_reach_column(s, column, distance);
        }
    }
    return end - s->pattern->starts[row];
}

int64_t bt_augment_one(bt_matcher *s, int32_t root)
{
    nearest_free nearest = {-1, INFINITY};
    int64_t scanned = scan_row(s, root, 0, &nearest);
    while (s->frontier.count > 0 && s->frontier.nodes[0].distance < nearest.distance) {
        const int32_t column = bt_heap_take_nearest(&s->frontier);
        scanned += scan_row(s, s->result.row_for_column[column], s->distances[column], &nearest);
    }
    if (nearest.column < 0) {
        // No later path can leave these columns either, so no search needs to enter them.
        bt_end_search(s, -INFINITY);
        return scanned;
    }
    s->result.row_duals[root] += nearest.distance;
    bt_move_duals(s, nearest.distance);
    bt_flip_path(s, nearest.column);
    bt_end_search(s, INFINITY);
    return scanned;
}
