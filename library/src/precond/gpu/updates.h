// A factorization's updates: the products that elimination takes from the entries. Entry (i, j) has
// one for each pivot k < min(i, j) whose two operands are in the pattern. The left operand is (i,
// k). The right one is (k, j) in ILU0, and (j, k), conjugated, in a Hermitian factorization.
//
// The three algorithms derive their plans from these.
#pragma once

#include "precond/gpu/rows.h"

BT_BEGIN_C

typedef struct {
    int32_t left; // positions
    int32_t right;
} bt_update;

// The list grows with the cube of a row's length, so it is kept only for an algorithm that needs
// it. Its order is by the position that is updated, then by the pivot. In ILU0 of a dense 3 x 3
// matrix, with positions 0 to 8, starts is {0, 0, 0, 0, 0, 1, 2, 2, 3, 5}, and the list is {3, 1},
// {3, 2}, {6, 1}, {6, 2}, {7, 5}.
typedef struct {
    bt_factor_rows rows;
    bt_row_view by_columns; // the right operands of column j are in its row j
    int64_t *starts;        // by position, and one more; NULL: they have not been counted
    bt_update *list;        // NULL: they have not been listed
    bt_totals *totals;
    // Known once they are counted.
    int64_t count;
    int64_t lower_count;     // of entries left of the diagonal
    int64_t updated_entries; // off the diagonal
    bool follow_row_levels;  // the level of row min(i, j) is above those of all the entry's pivots
} bt_updates;

// Asynchronous. After it, the updates can be walked.
rocsparse_status bt_updates_open(bt_arena *arena, const bt_factor_rows *rows, bt_updates *updates);

// Blocks.
rocsparse_status bt_count_updates(bt_arena *arena, bt_updates *updates);

// Asynchronous. They must have been counted, and positions must fit 32 bits.
rocsparse_status bt_list_updates(bt_arena *arena, bt_updates *updates);

// The totals of counting.
enum { BT_UPDATES, BT_LOWER_UPDATES, BT_UPDATED_ENTRIES };
enum { BT_ANY_LATE_PIVOT = BT_FIRST_BROKEN + 1 };

typedef struct {
    bt_kernel survey_updates, list_updates;
} bt_update_kernels;

bt_update_kernels bt_get_update_kernels(void);

BT_END_C
