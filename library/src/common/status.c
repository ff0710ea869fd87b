#include "common/status.h"

#include <rocsparse/rocsparse-debug.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

rocsparse_status bt_fail(rocsparse_status status, const char *format, ...)
{
    const char *setting = getenv("BATON_LOG");
    if ((setting == NULL || strcmp(setting, "1") != 0) &&
        !rocsparse_state_debug_arguments_verbose()) {
        return status;
    }
    // Written in one piece, so that the lines of several threads do not mix.
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fprintf(stderr, "baton: %s\n", cause);
    return status;
}
