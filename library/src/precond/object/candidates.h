// Factorizing in the order that the options name or, for `auto`, in the best of a few.
#pragma once

#include "precond/object/factorize.h"
#include "precond/object/object.h"

// Blocks. Replaces what `object` holds; free it whatever the status. `given_order` is the caller's.
rocsparse_status bt_build_in_order(bt_arena *arena, const bt_problem *problem, int32_t *given_order,
                                   bt_object *object);
