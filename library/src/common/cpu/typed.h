// Reaching a function that typed_code.h defines once for each value type.
#pragma once

#include "common/view.h"

// `type` is a function type, or any other that `name` has.
#define BT_DECLARE_TYPED(type, name) extern type name##_s, name##_d, name##_c, name##_z

// The address of the instance for a bt_type.
#define BT_SELECT_TYPED(name, type)                                                                \
    ((type) == BT_FLOAT           ? &name##_s                                                      \
     : (type) == BT_DOUBLE        ? &name##_d                                                      \
     : (type) == BT_FLOAT_COMPLEX ? &name##_c                                                      \
                                  : &name##_z)
