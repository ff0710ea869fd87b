// A step is a kernel in which a thread takes an item.
#pragma once

#include "common/gpu/wave.h"
#include "schedule/loop.h"

// Left to choose how crowded it should be, ptxas spills to save a few registers.
#define BT_DEFINE_LOOP(name, work_type)                                                            \
    BT_CROWDED_KERNEL(4) loop_to_##name(work_type work)                                            \
    {                                                                                              \
        BT_FOR_EACH (item, work.items) {                                                           \
            name(&arguments_afresh(work), item);                                                   \
        }                                                                                          \
    }                                                                                              \
    bt_loop bt_##name##_loop()                                                                     \
    {                                                                                              \
        return BT_KERNEL_OF(loop_to_##name);                                                       \
    }
