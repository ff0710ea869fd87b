#include "api/check.h"

#include <rocsparse/rocsparse.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct _rocsparse_error {
    char message[BT_CAUSE_BYTES];
};

rocsparse_status bt_refuse(rocsparse_status status, const char *caller, const char *format, ...)
{
    char cause[BT_CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return bt_fail(status, "%s: %s", caller, cause);
}

rocsparse_status bt_blame(const char *caller, rocsparse_status status)
{
    if (status != rocsparse_status_success) {
        bt_name_caller(caller, rocsparse_get_status_description(status));
    }
    return status;
}

rocsparse_status bt_return_error(rocsparse_error *error, rocsparse_status status)
{
    // A zero pivot is an answer, and callers don't expect an object to destroy with it.
    if (error != NULL && status != rocsparse_status_success &&
        status != rocsparse_status_zero_pivot) {
        *error = malloc(sizeof **error);
        if (*error != NULL) {
            (void)snprintf((*error)->message, sizeof(*error)->message, "%s", bt_last_cause());
        }
    }
    return status;
}

const char *rocsparse_error_get_message(rocsparse_error error)
{
    return error == NULL ? "" : error->message;
}

rocsparse_status rocsparse_destroy_error(rocsparse_error error)
{
    free(error);
    return rocsparse_status_success;
}

rocsparse_status bt_check_datatype(const char *caller, const char *name, int64_t datatype)
{
    const bool known =
        (datatype >= rocsparse_datatype_f16_r && datatype <= rocsparse_datatype_f64_r) ||
        datatype == rocsparse_datatype_f32_c || datatype == rocsparse_datatype_f64_c ||
        (datatype >= rocsparse_datatype_i8_r && datatype <= rocsparse_datatype_u32_r) ||
        datatype == rocsparse_datatype_bf16_r;
    return bt_check(known, rocsparse_status_invalid_value, caller, name, "is not a data type");
}
