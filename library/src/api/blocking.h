// The frame of a public call that blocks, and takes its temporary memory from an arena.
#pragma once

#include "api/check.h"
#include "api/handle.h"
#include "runtime/arena.h"

static inline rocsparse_status bt_open_for(const char *caller, rocsparse_handle handle,
                                           bt_arena *arena)
{
    BT_TRY(bt_blame(caller, bt_check_current_device(&handle->queue)));
    return bt_blame(caller, bt_arena_open(&handle->queue, arena));
}

// `status` is that of the work, and has been logged under the caller's name already.
static inline rocsparse_status bt_close_for(const char *caller, bt_arena *arena,
                                            rocsparse_status status)
{
    const rocsparse_status closed = bt_arena_close(arena, status);
    return status != rocsparse_status_success ? status : bt_blame(caller, closed);
}
