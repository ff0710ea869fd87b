#include "api/handle.h"

#include "api/check.h"

#include <rocsparse/rocsparse.h>

#include <stdlib.h>
#include <string.h>

static rocsparse_status create(const char *caller, rocsparse_handle *handle, hipStream_t stream)
{
    BT_TRY(bt_check_pointer(caller, "handle", (const void *)handle));
    *handle = NULL;
    bt_queue queue;
    BT_TRY(bt_blame(caller, bt_queue_open(stream, &queue)));
    *handle = malloc(sizeof **handle);
    BT_TRY(bt_check_allocation(caller, *handle));
    **handle = (struct _rocsparse_handle){
        .queue = queue, .pool.serves_plans = true, .pointer_mode = rocsparse_pointer_mode_host};
    (*handle)->queue.pool = &(*handle)->pool;
    return rocsparse_status_success;
}

// Queued work refers to nothing in the handle but the pool, so there is no need to wait for it.
static rocsparse_status destroy(const char *caller, rocsparse_handle handle)
{
    BT_TRY(bt_check_handle(caller, handle));
    bt_pool_close(&handle->pool);
    bt_log_link_release(handle->last_call.log);
    free(handle);
    return rocsparse_status_success;
}

rocsparse_status rocsparse_create_handle(rocsparse_handle *handle)
{
    return create(__func__, handle, NULL);
}

rocsparse_status rocsparse_handle_create(rocsparse_handle *handle, hipStream_t stream,
                                         rocsparse_error *error)
{
    return bt_return_error(error, create(__func__, handle, stream));
}

rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle)
{
    return destroy(__func__, handle);
}

rocsparse_status rocsparse_handle_destroy(rocsparse_handle handle, rocsparse_error *error)
{
    return bt_return_error(error, destroy(__func__, handle));
}

rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream)
{
    BT_TRY(bt_check_handle(__func__, handle));
    handle->queue.stream = stream;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_get_stream(rocsparse_handle handle, hipStream_t *stream)
{
    BT_TRY(bt_check_handle(__func__, handle));
    BT_NEED(stream);
    *stream = handle->queue.stream;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle,
                                            rocsparse_pointer_mode pointer_mode)
{
    BT_TRY(bt_check_handle(__func__, handle));
    BT_TRY(bt_check_enum(__func__, "pointer_mode", pointer_mode, rocsparse_pointer_mode_host,
                         rocsparse_pointer_mode_device));
    handle->pointer_mode = pointer_mode;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle,
                                            rocsparse_pointer_mode *pointer_mode)
{
    BT_TRY(bt_check_handle(__func__, handle));
    BT_NEED(pointer_mode);
    *pointer_mode = handle->pointer_mode;
    return rocsparse_status_success;
}

rocsparse_status bt_deliver(rocsparse_handle handle, void *destination, const void *result,
                            size_t bytes)
{
    if (handle->pointer_mode == rocsparse_pointer_mode_device) {
        return bt_copy_to_device(&handle->queue, destination, result, bytes);
    }
    memcpy(destination, result, bytes);
    return rocsparse_status_success;
}
