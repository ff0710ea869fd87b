#include "api/conversion/conversions.h"

#include "api/handle.h"

rocsparse_status bt_start_conversion(const char *caller, rocsparse_handle handle,
                                     bt_conversion_kind kind, const bt_conversion *conversion)
{
    bt_note_call(&handle->last_call, BT_KERNEL_CONVERSION);
    return bt_blame(caller, bt_convert(&handle->queue, kind, conversion));
}

rocsparse_status bt_skip_conversion(rocsparse_handle handle)
{
    bt_note_call(&handle->last_call, BT_KERNEL_NONE);
    return rocsparse_status_success;
}

rocsparse_status bt_write_empty_rows(const char *caller, rocsparse_handle handle, int32_t *pointers,
                                     int64_t rows, int base)
{
    if (pointers == NULL) {
        return bt_skip_conversion(handle);
    }
    const bt_conversion conversion = {.from = {.format = BT_COO, .rows = rows, .base = base},
                                      .to = {.major = pointers, .base = base}};
    return bt_start_conversion(caller, handle, BT_COO_TO_CSR, &conversion);
}

rocsparse_status bt_read_entry_count(const char *caller, rocsparse_handle handle,
                                     const void *pointers, int64_t rows, int base, int64_t *entries)
{
    int32_t last = base;
    if (rows > 0) {
        BT_TRY(bt_blame(caller, bt_copy_to_host(&handle->queue, &last,
                                                (const int32_t *)pointers + rows, sizeof last)));
    }
    *entries = (int64_t)last - base;
    return bt_check(*entries >= 0, rocsparse_status_invalid_value, caller, "the last row pointer",
                    "is below the index base");
}

rocsparse_status bt_check_uncounted_array(const char *caller, rocsparse_handle handle,
                                          const bt_pattern *pattern, const char *name,
                                          const void *array)
{
    if (array != NULL) {
        return rocsparse_status_success;
    }
    int64_t entries = 0;
    const rocsparse_status read = bt_read_entry_count(caller, handle, pattern->major.data,
                                                      pattern->rows, pattern->base, &entries);
    BT_TRY(bt_check(read == rocsparse_status_success, read, caller, name,
                    "is NULL, and the matrix is not known to be empty"));
    return bt_check_array(caller, name, array, entries);
}
