// A sorted CSR pattern as the factorizations see it. Positions are the caller's, from zero.
#pragma once

#include "precond/factor.h"
#include "schedule/cpu/schedule.h"

typedef struct {
    int64_t *starts;
    uint32_t *columns;
    int64_t *diagonals; // the position that each has or would have
    bool *has_diagonal;
    uint8_t *match_lists;       // one for each entry left of the diagonal; see matches.h
    int64_t *match_list_starts; // of each row's first
} bt_cpu_factor_rows;

struct bt_factor_plan {
    uint32_t missing_diagonal;
    size_t bytes;
    bt_cpu_factor_rows rows;
    bt_cpu_schedule schedule;
    bt_arena memory; // of the rows, but for `starts` and `match_lists`
};
