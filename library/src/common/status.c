#include "common/status.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool log_is_forced;

void bt_force_log(bool forced)
{
    log_is_forced = forced;
}

rocsparse_status bt_fail(rocsparse_status status, const char *format, ...)
{
    const char *setting = getenv("BATON_LOG");
    if ((setting == NULL || strcmp(setting, "1") != 0) && !log_is_forced) {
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
