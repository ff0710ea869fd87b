// Many right-hand sides that are stored by columns, where levels are wide. A level's rows are
// scattered, so each unknown would cost two memory transactions of its own. Instead, some columns
// at a time are copied into the scratch by rows, solved there, and copied back.
#pragma once

#include "common/gpu/launch.h"
#include "common/gpu/typed.h"
#include "level2/solve.h"

BT_BEGIN_C

bool bt_transposing_pays(const bt_device *device, const bt_plan_facts *facts,
                         const bt_solve_args *args);
rocsparse_status bt_solve_transposed(const bt_queue *queue, const bt_plan *plan,
                                     const bt_solve_args *args);

enum { BT_TRANSPOSED_TILE = 32 };

// `from` has `lines` lines of `length` adjacent values, and `to` the other way round.
typedef struct {
    const void *from;
    void *to;
    int64_t from_stride;
    int64_t to_stride;
    int64_t lines;
    int64_t length;
    int64_t tiles_in_line;
    int64_t tiles;
} bt_transpose_work;

BT_DECLARE_TYPED(bt_kernel, bt_transpose_kernel, (void));

BT_END_C
