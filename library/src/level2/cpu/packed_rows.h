// The rows of a scalar solve, packed in the order in which a core takes them fastest (row_order.h).
// They form one segment for the whole triangle, or one for each task. Only indices are packed: the
// values stay in the caller's array, where a row's lead up to its diagonal one after the other.
//
// For example, this lower triangle has its values at the positions shown. If the rows are taken in
// the order 0, 2, 1, 3, then
//
//     0 . . .      segments  {.first_row = 0, .first_word = 0}
//     1 2 . .      rows      {0, 1}  {2, 4}  {1, 3}  {3, 7}
//     . . 3 .      words     0       0       1 0     2 1 2     BT_END_OF_SEGMENT
//     . 4 5 6
//
// Row 3 has the length 2 and needs the rows 1 and 2. Its diagonal is at position 7 - 1, so their
// values are at 4 and 5.
#pragma once

#include "level2/cpu/row_order.h"
#include "level2/plan.h"
#include "schedule/cpu/task_lists.h"

// Values are fetched so many rows ahead, and as many rows of zeros follow the last.
enum { BT_ROWS_AHEAD = 32 };

typedef struct {
    uint32_t row; // as the caller numbers it
    // One above the position that the diagonal has or would have, for that can be -1.
    uint32_t past_diagonal;
} bt_packed_row;

// In place of a length.
#define BT_END_OF_SEGMENT UINT32_MAX

// Where it begins in `rows` and `words`.
typedef struct {
    uint32_t first_row;
    uint32_t first_word;
} bt_segment;

typedef struct {
    bt_segment *segments; // by task; NULL: the rows are not packed
    bt_packed_row *rows;
    // For each row its length, which is the number of its needs, and then those needs as the caller
    // numbers them.
    uint32_t *words;
    size_t bytes;
} bt_packed_rows;

// Whether there are values, each row's lie side by side, and 32 bits hold every position.
bool bt_rows_can_be_packed(const bt_plan *plan);

// For the task lists, or with NULL for the whole triangle. The arrays go into the plan's memory.
// `arena` is for temporary memory.
rocsparse_status bt_pack_rows(bt_plan *plan, const bt_cpu_graph *graph, const bt_task_lists *lists,
                              bt_arena *arena, bt_packed_rows *packed);
