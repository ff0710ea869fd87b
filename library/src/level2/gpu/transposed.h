// Many right-hand sides that are stored by columns, where levels are wide. A level's rows are
// scattered, so each unknown would cost two memory transactions of its own. Instead, some columns
// at a time are copied into the scratch by rows, solved there, and copied back.
#pragma once

#include "common/gpu/typed.h"
#include "level2/solve.h"
#include "runtime/gpu/launch.h"

BT_BEGIN_C

bool bt_transposing_pays(const bt_queue *queue, const bt_triangle_facts *facts,
                         const bt_solve_args *args);
rocsparse_status bt_solve_transposed(const bt_queue *queue, const bt_plan *plan,
                                     const bt_solve_args *args);

// bt_solve, but never by transposing.
rocsparse_status bt_solve_in_one_pass(const bt_queue *queue, const bt_plan *plan,
                                      const bt_solve_args *args, bool is_transposing_pass);

// Transposing goes square by square.
enum { BT_SQUARE_SIDE = 32 };

// `from` has `lines` lines of `length` adjacent values, and `to` the other way round.
typedef struct {
    const void *from;
    void *to;
    int64_t from_stride;
    int64_t to_stride;
    int64_t lines;
    int64_t length;
    int64_t squares_in_line;
    int64_t squares;
} bt_transpose_work;

BT_DECLARE_TYPED(bt_kernel, bt_transpose_kernel, (void));

BT_END_C
