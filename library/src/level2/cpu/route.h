// The rows of a scalar solve, packed in the order in which a core takes them fastest (runs.h). A
// route has one leg for the whole triangle, or one for each task of the lanes.
#pragma once

#include "level2/plan.h"
#include "schedule/cpu/lanes.h"

// Values are fetched so many stops ahead, and as many idle stops follow the last.
enum { BT_STOPS_AHEAD = 32 };

typedef struct {
    uint32_t row; // as the caller numbers it
    // One above the position that the diagonal has or would have, for that can be -1.
    uint32_t past_diagonal;
} bt_stop;

// A stop's heading is the number of its needs, plus this if the last is the stop before it.
#define BT_CHAINED 0x80000000U
#define BT_END_OF_LEG UINT32_MAX

// Where it begins in the route's arrays.
typedef struct {
    uint32_t stop;
    uint32_t word;
} bt_leg;

typedef struct {
    bt_leg *legs; // NULL: there is no route
    bt_stop *stops;
    uint32_t *words; // each stop's heading, then its needs as the caller numbers them
    size_t bytes;
} bt_route;

// Whether there are values, each row's lie side by side, and 32 bits hold every position.
bool bt_route_is_possible(const bt_plan *plan);

// Of the lanes, or with NULL of the whole triangle. Free the route whatever the status.
rocsparse_status bt_route_create(const bt_plan *plan, const bt_graph *graph, const bt_lanes *lanes,
                                 bt_route *route);
void bt_route_free(bt_route *route);
