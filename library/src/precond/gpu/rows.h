// A factorization's pattern once it is checked, as all three algorithms start from it. Positions
// are the caller's, from zero.
#pragma once

#include "schedule/gpu/graph.h"
#include "schedule/gpu/row_view.h"
#include "schedule/triangle_facts.h"

BT_BEGIN_C

typedef struct {
    int64_t start;
    int32_t lower;  // entries left of the diagonal
    int32_t length; // entries that are factorized: all, or if Hermitian none right of the diagonal
    int32_t has_diagonal;
} bt_factor_row;

// `columns` stays in the plan, so that no later change to the caller's can hang a kernel. The other
// arrays are temporary.
typedef struct {
    bt_pattern pattern;
    bool hermitian;
    int32_t *levels; // by row
    bt_node *nodes;  // by row, for finding the levels; their needs are the columns
    bt_factor_row *rows;
    int32_t *columns;
    int32_t *row_of;   // by position
    uint64_t *mirrors; // by position, that of (j, i) for (i, j); NULL if some entry has none
    bt_totals *totals;
} bt_factor_rows;

// Blocks. Also finds the levels of the lower triangle, which `lower` describes. Gives what
// bt_factor_plan_create promises for a bad pattern.
rocsparse_status bt_check_factor_rows(bt_arena *arena, bt_arena *plan_memory, bt_factor_rows *rows,
                                      bt_triangle_facts *lower, int64_t *longest_row);

// The totals of its kernels.
enum { BT_LOWER_ENTRIES };
enum {
    BT_HAS_UNSORTED_ROW = BT_FIRST_BROKEN + 1, // which counts as broken too
    BT_FIRST_WITHOUT_DIAGONAL,
    BT_MOST_LOWER,
    BT_MOST_LENGTH,
    BT_LACKS_MIRROR,
};

typedef struct {
    bt_kernel survey_rows, survey_mirrors;
} bt_row_kernels;

bt_row_kernels bt_get_row_kernels(void);

BT_END_C
