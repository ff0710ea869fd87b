// Reaching, from plain C, a function that is compiled once for each value type. Its definition is
// written over `scalar` (scalar.h), and is named BT_INSTANCE(name).
#pragma once

#include "common/view.h"

// `type` is a function type, or any other that `name` has.
#define BT_DECLARE_INSTANCES(type, name) extern type name##_s, name##_d, name##_c, name##_z

// The address of the instance for a bt_type.
#define BT_INSTANCE_FOR(name, type)                                                                \
    ((type) == BT_FLOAT           ? &name##_s                                                      \
     : (type) == BT_DOUBLE        ? &name##_d                                                      \
     : (type) == BT_FLOAT_COMPLEX ? &name##_c                                                      \
                                  : &name##_z)
