// Between bt_solve and its typed code.
#pragma once

#include "common/cpu/typed.h"
#include "level2/cpu/plan.h"
#include "level2/solve.h"
#include "schedule/cpu/row_span.h"

// A batch item solves up to this many columns with one reading of the matrix.
enum { BT_GROUP_COLUMNS = 8 };

typedef struct {
    const bt_plan *plan;
    bt_solve_args args;
} bt_cpu_solve;

static inline int64_t bt_column_groups(const bt_solve_args *args)
{
    return ((args->columns - 1) / BT_GROUP_COLUMNS) + 1;
}

// One contiguous vector of scalars, and all of the diagonal that it reads is there.
static inline bool bt_is_plain_vector(const bt_cpu_solve *solve)
{
    const bt_solve_args *args = &solve->args;
    return args->values.block_dim == 1 && args->columns == 1 && args->x.row_stride == 1 &&
           args->y.row_stride == 1 &&
           (args->unit_diagonal || solve->plan->facts.missing_diagonal == BT_NO_PIVOT);
}

// Their context is a bt_cpu_solve.
BT_DECLARE_INSTANCES(bt_row_function, bt_solve_packed_rows);
BT_DECLARE_INSTANCES(bt_row_function, bt_solve_triangle_rows);
BT_DECLARE_INSTANCES(bt_row_function, bt_solve_diagonal_rows);
