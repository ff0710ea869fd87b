#include "api/generic/getter.h"

#include "api/check.h"

#include <string.h>

rocsparse_status bt_get_fields(const char *caller, const void *descr, const bt_field *fields,
                               size_t count)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    for (size_t i = 0; i < count; i++) {
        BT_TRY(bt_check_pointer(caller, fields[i].name, fields[i].destination));
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(fields[i].destination, (const char *)descr + fields[i].offset, fields[i].bytes);
    }
    return rocsparse_status_success;
}
