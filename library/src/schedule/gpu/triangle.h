// One triangle of a pattern, checked, as a graph with its levels. A node is a row, and its terms
// are its entries off the diagonal, the farthest first.
#pragma once

#include "schedule/gpu/graph.h"
#include "schedule/gpu/row_view.h"
#include "schedule/triangle_facts.h"

BT_BEGIN_C

enum { BT_NO_DIAGONAL = -1 };

// A node's first term has the number of its row's first entry in the view, so the terms have gaps.
// The offsets count from that entry. If a row starts at entry 20 and has the columns {1, 3, 4, 7},
// then as row 4 of a lower triangle it has the needs {1, 3} with offsets {0, 1}, and the diagonal
// offset 2. In an upper triangle it has the need {7}, with offset {3}.
typedef struct {
    bt_row_view view;
    bt_graph graph;
    int32_t *term_offsets;
    int32_t *diagonal_offsets; // by row, or BT_NO_DIAGONAL
    int terms_per_lane;
    bt_totals *totals;
} bt_triangle_graph;

// Blocks. The levels go to `levels`, which has room for the rows, and all else into the arena.
// Gives invalid_value for broken structure, which it leaves to faults.h to log.
rocsparse_status bt_find_triangle(bt_arena *arena, const bt_pattern *pattern, bt_triangle which,
                                  int terms_per_lane, int32_t *levels, bt_triangle_graph *triangle,
                                  bt_triangle_facts *facts);

// The totals of its kernel.
enum { BT_DEPENDENCIES };
enum { BT_FIRST_MISSING_DIAGONAL = BT_FIRST_BROKEN + 1, BT_MOST_DEPENDENCIES, BT_ANY_UNSORTED };

bt_kernel bt_survey_triangle_kernel(void);

BT_END_C
