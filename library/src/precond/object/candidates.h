// Factorizing in the order that the options name or, for `auto`, in the best of a few.
#pragma once

#include "precond/object/factorize.h"
#include "precond/object/object.h"

// Blocks. Replaces what `object` holds; free it whatever the status. `given_order` is the caller's.
rocsparse_status bt_build_in_order(bt_arena *arena, const bt_problem *problem, int32_t *given_order,
                                   bt_object *object);

// For a matrix that was given with this many entries. If not, the problem's `symmetric` pattern
// need only have the right lower triangle, and that only for a Hermitian kind.
bool bt_may_reorder(const bt_queue *queue, const bt_settings *settings, int64_t entries);
