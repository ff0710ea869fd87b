// A triangle as the solves see it: always lower, and stored by rows. Where op(A) is upper, rows and
// columns are mirrored, that is counted from the end.
#pragma once

#include "level2/cpu/route.h"
#include "level2/plan.h"
#include "schedule/cpu/schedule.h"

typedef struct {
    int64_t *starts; // of each row in `needs`, then the total
    uint32_t *needs; // the columns left of the diagonal
    // Of their values in the caller's array. NULL where these lead up to the row's diagonal, one
    // after the other (from above, if mirrored).
    int64_t *positions;
    int64_t *diagonals; // the position that each has, or without `positions` would have
    bool *has_diagonal;
} bt_triangle_rows;

struct bt_plan {
    bt_triangle_facts facts;
    size_t bytes;
    bool mirrored;
    bool transposed; // and so is each block
    bt_triangle_rows rows;
    bt_schedule schedule;
    bt_route whole_route;
    bt_route lanes_route;
};

// From the caller's numbering to the plan's, and back.
static inline int64_t bt_plan_row(const bt_plan *plan, int64_t row)
{
    return plan->mirrored ? plan->facts.rows - 1 - row : row;
}

static inline const bt_route *bt_route_of(const bt_plan *plan, bt_span span)
{
    return span.order != NULL ? &plan->lanes_route : &plan->whole_route;
}
