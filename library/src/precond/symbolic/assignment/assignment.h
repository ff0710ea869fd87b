// The assignment problem: match each row to a column so that the entries' costs add up to least.
#pragma once

#include "precond/symbolic/symbolic.h"

// No entry costs less than its row's and its column's duals together, and a matched entry costs
// just that. This proves a complete matching the cheapest. An incomplete one is only the largest,
// and its duals mean nothing.
typedef struct {
    int32_t *row_for_column; // -1: none
    int32_t *column_for_row;
    double *row_duals;
    double *column_duals;
} bt_assignment;

// Costs are not negative; INFINITY forbids an entry. The result's arrays come from `arena`.
rocsparse_status bt_assign(bt_arena *arena, const bt_host_pattern *pattern, const double *costs,
                           bt_assignment *assignment);
