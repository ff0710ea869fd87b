// A triangle as the solves see it: always lower, and stored by rows. Where op(A) is upper, rows and
// columns are mirrored, that is counted from the end.
//
// For example, the upper triangle of this CSR matrix, whose values are at the positions shown:
//
//     0 1 2      starts     0 0 1 3
//     . 3 4      needs      0 0 1
//     . . 5      diagonals  5 3 0
//
// The plan's row 2 is the caller's row 0. It needs the plan's rows 0 and 1, whose values are at the
// positions 2 and 1: they lead down to the diagonal, so `positions` is NULL.
#pragma once

#include "level2/cpu/packed_rows.h"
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
    bt_cpu_schedule schedule;
    bt_packed_rows packed_for_loop;
    bt_packed_rows packed_for_tasks;
    bt_arena memory; // of the rows, packed or not
};

// From the caller's numbering to the plan's, and back.
static inline int64_t bt_plan_row(const bt_plan *plan, int64_t row)
{
    return plan->mirrored ? plan->facts.rows - 1 - row : row;
}

static inline const bt_packed_rows *bt_packed_rows_of(const bt_plan *plan, bt_row_span span)
{
    return span.order != NULL ? &plan->packed_for_tasks : &plan->packed_for_loop;
}
