// A step is a loop, which threads share if it is long.
#pragma once

#include "runtime/cpu/threads.h"
#include "schedule/loop.h"

void bt_share_loop(bt_thread_choice threads, int64_t items, bt_chunk_function *loop,
                   const void *work);

// The work is copied, so that no store can change it.
#define BT_DEFINE_LOOP(name, work_type)                                                            \
    static void loop_to_##name(const void *context, int64_t first, int64_t end)                    \
    {                                                                                              \
        const work_type work = *(const work_type *)context;                                        \
        for (int64_t item = first; item < end; item++) {                                           \
            name(&work, item);                                                                     \
        }                                                                                          \
    }                                                                                              \
    bt_loop bt_##name##_loop(void)                                                                 \
    {                                                                                              \
        return loop_to_##name;                                                                     \
    }
