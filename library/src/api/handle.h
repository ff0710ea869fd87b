// The library handle.
#pragma once

#include "api/last_call.h"
#include "runtime/pool.h"

struct _rocsparse_handle {
    bt_queue queue;
    rocsparse_pointer_mode pointer_mode;
    bt_pool pool;
    bt_last_call last_call;
};

// Copies a query's result to the host or the device, as the pointer mode says. Blocks.
rocsparse_status bt_deliver(rocsparse_handle handle, void *destination, const void *result,
                            size_t bytes);
