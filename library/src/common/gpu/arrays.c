#include "common/gpu/arrays.h"

#include <string.h>

rocsparse_status bt_allocate_arrays(bt_allocation *allocation, const bt_array *arrays, int count)
{
    size_t bytes = 0;
    for (int i = 0; i < count; i++) {
        bytes += bt_aligned(arrays[i].bytes);
    }
    BT_TRY(bt_device_alloc(&allocation->memory, bytes > 0 ? bytes : 1));
    allocation->bytes = bytes;
    char *next = allocation->memory;
    for (int i = 0; i < count; i++) {
        memcpy(arrays[i].pointer, (const void *)&next, sizeof next);
        next += bt_aligned(arrays[i].bytes);
    }
    return rocsparse_status_success;
}
