#include "twins.h"

#include "../table.h"
#include "api/check.h"
#include "api/handle.h"
#include "real.h"
#include "routines.h"

static rocsparse_status create_handle(const char *caller, void **twin)
{
    rocsparse_handle handle = NULL;
    BT_TRY(bt_blame(caller, rocsparse_create_handle(&handle)));
    *twin = handle;
    return rocsparse_status_success;
}

static void destroy_handle(void *twin)
{
    (void)bt_own_rocsparse_destroy_handle(twin);
}

static rocsparse_status create_info(const char *caller, void **twin)
{
    rocsparse_mat_info info = NULL;
    BT_TRY(bt_blame(caller, rocsparse_create_mat_info(&info)));
    *twin = info;
    return rocsparse_status_success;
}

static void destroy_info(void *twin)
{
    (void)bt_own_rocsparse_destroy_mat_info(twin);
}

static bt_table handles = {create_handle, destroy_handle, PTHREAD_MUTEX_INITIALIZER, NULL};
static bt_table infos = {create_info, destroy_info, PTHREAD_MUTEX_INITIALIZER, NULL};

// No getter gives the real handle's device, and its first call may have come with another current.
static rocsparse_status twin_on_current_device(const char *caller, rocsparse_handle handle,
                                               void **twin)
{
    int device = 0;
    BT_TRY(bt_blame(caller, bt_current_device(&device)));
    BT_TRY(bt_table_obtain(caller, &handles, handle, twin));
    if (((rocsparse_handle)*twin)->queue.device.id == device) {
        return rocsparse_status_success;
    }
    bt_table_drop(&handles, handle);
    return bt_table_obtain(caller, &handles, handle, twin);
}

rocsparse_status bt_swap_handle(const char *caller, rocsparse_handle *handle)
{
    if (*handle == NULL) {
        return rocsparse_status_success;
    }
    hipStream_t stream = NULL;
    rocsparse_pointer_mode mode = rocsparse_pointer_mode_host;
    void *twin = NULL;
    BT_TRY(BT_CALL_REAL(caller, get_stream, *handle, &stream));
    BT_TRY(BT_CALL_REAL(caller, get_pointer_mode, *handle, &mode));
    BT_TRY(twin_on_current_device(caller, *handle, &twin));
    *handle = twin;
    BT_TRY(rocsparse_set_stream(twin, stream));
    return rocsparse_set_pointer_mode(twin, mode);
}

rocsparse_status bt_swap_info(const char *caller, rocsparse_mat_info *info)
{
    void *twin = NULL;
    if (*info != NULL) {
        BT_TRY(bt_table_obtain(caller, &infos, *info, &twin));
    }
    *info = twin;
    return rocsparse_status_success;
}

rocsparse_status bt_swap_descr(const char *caller, rocsparse_mat_descr *descr,
                               struct _rocsparse_mat_descr *copy)
{
    if (*descr == NULL) {
        return rocsparse_status_success;
    }
    const bt_real_library *real = bt_real();
    if (real->get_mat_index_base == NULL || real->get_mat_type == NULL ||
        real->get_mat_fill_mode == NULL || real->get_mat_diag_type == NULL) {
        return bt_real_lacks(caller, "get_mat_*");
    }
    *copy = (struct _rocsparse_mat_descr){
        .base = real->get_mat_index_base(*descr),
        .type = real->get_mat_type(*descr),
        .fill_mode = real->get_mat_fill_mode(*descr),
        .diag_type = real->get_mat_diag_type(*descr),
        .storage_mode = real->get_mat_storage_mode != NULL ? real->get_mat_storage_mode(*descr)
                                                           : rocsparse_storage_mode_sorted,
    };
    *descr = copy;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle)
{
    bt_table_drop(&handles, handle);
    return BT_CALL_REAL(__func__, destroy_handle, handle);
}

rocsparse_status rocsparse_handle_destroy(rocsparse_handle handle, rocsparse_error *error)
{
    bt_table_drop(&handles, handle);
    return BT_CALL_REAL(__func__, handle_destroy, handle, error);
}

rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info)
{
    bt_table_drop(&infos, info);
    return BT_CALL_REAL(__func__, destroy_mat_info, info);
}

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, rocsparse_mat_info src)
{
    BT_TRY(BT_CALL_REAL(__func__, copy_mat_info, dest, src));
    rocsparse_mat_info source = bt_table_find(&infos, src);
    if (source == NULL) {
        bt_table_drop(&infos, dest);
        return rocsparse_status_success;
    }
    BT_TRY(bt_swap_info(__func__, &dest));
    return bt_own_rocsparse_copy_mat_info(dest, source);
}
