// Triangular solves, as every back end offers them: op(A) Y = alpha X.
#pragma once

#include "level2/plan.h"

BT_BEGIN_C

typedef enum {
    BT_SOLVE_TRIANGLE,
    BT_SOLVE_DIAGONAL,         // divides by the stored diagonal, whatever `unit_diagonal` says
    BT_SOLVE_DIAGONAL_MODULUS, // likewise, by its modulus
} bt_solve_mode;

typedef struct {
    bt_values values;
    bool conjugate_values;
    bool unit_diagonal;
    bt_solve_mode mode;
    bt_scalar alpha;
    bt_dense x; // only read; may be y itself
    bool conjugate_x;
    bt_dense y;
    int64_t columns; // at least 1
    int64_t batch;   // at least 1
    bt_call_record
        *records;  // reset, then filled; a zero or missing diagonal counts as 1 in the solve
    void *scratch; // of any alignment and content
} bt_solve_args;

// Positive.
size_t bt_solve_scratch_bytes(const bt_shape *shape);

// Asynchronous; never allocates.
rocsparse_status bt_solve(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args);

BT_END_C
