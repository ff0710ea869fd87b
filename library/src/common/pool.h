// Scratch memory for calls that get no buffer from the caller. It is taken and given back in the
// order of the stream, so neither step waits, and a graph can hold both.
#pragma once

#include "common/runtime.h"

BT_BEGIN_C

// All zero is an empty pool.
typedef struct {
    void *state;
    bool unsupported; // by the device, so both steps wait for it
} bt_pool;

rocsparse_status bt_pool_take(bt_pool *pool, const bt_queue *queue, size_t bytes, void **memory);
rocsparse_status bt_pool_give_back(bt_pool *pool, const bt_queue *queue, void *memory);

// Safe while work is queued.
void bt_pool_close(bt_pool *pool);

BT_END_C
