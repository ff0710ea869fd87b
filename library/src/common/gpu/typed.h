// Reaching, from C, a function that a *_typed.hip file defines once for each value type.
#pragma once

#include "common/view.h"

#define BT_DECLARE_TYPED(result, name, parameters)                                                 \
    result name##_s parameters;                                                                    \
    result name##_d parameters;                                                                    \
    result name##_c parameters;                                                                    \
    result name##_z parameters

// Calls the instance for `type` of a function that returns a bt_kernel.
#ifdef BATON_DOUBLE_ONLY
#define BT_TYPED_KERNEL(name, type, arguments)                                                     \
    ((type) == BT_DOUBLE ? name##_d arguments : (bt_kernel){NULL, #name, 0, 0, false})
#else
#define BT_TYPED_KERNEL(name, type, arguments)                                                     \
    ((type) == BT_FLOAT           ? name##_s                                                       \
     : (type) == BT_DOUBLE        ? name##_d                                                       \
     : (type) == BT_FLOAT_COMPLEX ? name##_c                                                       \
                                  : name##_z) arguments
#endif
