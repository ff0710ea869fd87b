#include "api/check.h"

#include <rocsparse/rocsparse.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_BYTES = 256 };

struct _rocsparse_error {
    char message[MESSAGE_BYTES];
};

static _Thread_local struct _rocsparse_error latest;

rocsparse_status bt_refuse(rocsparse_status status, const char *caller, const char *format, ...)
{
    const int used = snprintf(latest.message, MESSAGE_BYTES, "%.64s: ", caller);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(latest.message + used, MESSAGE_BYTES - (size_t)used, format, arguments);
    va_end(arguments);
    return bt_fail(status, "%s", latest.message);
}

rocsparse_status bt_blame(const char *caller, rocsparse_status status)
{
    return bt_check(status == rocsparse_status_success, status, caller,
                    "failed:", rocsparse_get_status_description(status));
}

rocsparse_status bt_return_error(rocsparse_error *error, rocsparse_status status)
{
    // A zero pivot is an answer, and callers don't expect an object to destroy with it.
    if (error != NULL && status != rocsparse_status_success &&
        status != rocsparse_status_zero_pivot) {
        *error = malloc(sizeof latest);
        if (*error != NULL) {
            **error = latest;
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
