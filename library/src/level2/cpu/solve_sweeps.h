// Between bt_solve and its typed code.
#pragma once

#include "analysis/cpu/solve_plan.h"
#include "common/cpu/sweep.h"
#include "common/cpu/typed.h"
#include "level2/solve.h"

// A job solves up to this many columns with one reading of the matrix.
enum { BT_GROUP_COLUMNS = 8 };

typedef struct {
    const bt_plan *plan;
    bt_solve_args args;
} bt_solve_call;

static inline int64_t bt_column_groups(const bt_solve_args *args)
{
    return ((args->columns - 1) / BT_GROUP_COLUMNS) + 1;
}

// Their context is a bt_solve_call.
BT_DECLARE_TYPED(bt_sweep, bt_sweep_triangle);
BT_DECLARE_TYPED(bt_sweep, bt_sweep_diagonal);
