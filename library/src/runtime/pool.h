// Temporary device memory. It is taken and given back in the order of the stream, so neither step
// waits, and a graph can hold both.
#pragma once

#include "runtime/device.h"

BT_BEGIN_C

// All zero is an empty pool.
typedef struct bt_pool {
    void *state;      // the back end's
    bool unsupported; // by the device, so both steps wait for it
} bt_pool;

rocsparse_status bt_pool_take(const bt_queue *queue, size_t bytes, void **memory);
rocsparse_status bt_pool_give_back(const bt_queue *queue, void *memory);

// Smaller pieces are better cut from one of this size.
size_t bt_pool_least_bytes(void);

// Returns unused memory to the system until at most `kept_bytes` are left.
void bt_pool_trim(bt_pool *pool, size_t kept_bytes);

// Safe while work is queued.
void bt_pool_close(bt_pool *pool);

BT_END_C
