// Strong fill: those entries of ILU(1) that are large and that join rows of different colours. So
// it adds no level to a colouring, as full fill would.
#pragma once

#include "precond/object/orderings.h"

typedef struct {
    int64_t entries;     // that it adds
    int64_t in_a_colour; // as large, but left out since they join rows of one colour
} bt_strong_counts;

// Blocks. `padded` is the problem's pattern with that fill as zeros, in the arena. Its rows are not
// sorted, and it has only starts, columns and origins. Blocks and rows of over 128 entries get
// none.
rocsparse_status bt_add_strong_fill(bt_arena *arena, const bt_problem *problem, bt_colours colours,
                                    bt_owned_pattern *padded, bt_strong_counts *counts);
