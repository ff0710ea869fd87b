#include "common/status.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool log_is_forced;
static _Thread_local char last_cause[BT_CAUSE_BYTES];

void bt_force_log(bool forced)
{
    log_is_forced = forced;
}

static bool is_logging(void)
{
    const char *setting = getenv("BATON_LOG");
    return (setting != NULL && strcmp(setting, "1") == 0) || log_is_forced;
}

// Goes through a copy, since the arguments may point into the last cause.
static void keep_cause(const char *format, va_list arguments)
{
    char cause[BT_CAUSE_BYTES];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    memcpy(last_cause, cause, strlen(cause) + 1);
}

rocsparse_status bt_fail(rocsparse_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    keep_cause(format, arguments);
    va_end(arguments);
    if (is_logging()) {
        // Written in one piece, so that the lines of several threads do not mix.
        fprintf(stderr, "baton: %s\n", last_cause);
    }
    return status;
}

__attribute__((format(printf, 1, 2))) static void replace_cause(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    keep_cause(format, arguments);
    va_end(arguments);
}

void bt_name_caller(const char *caller, const char *summary)
{
    const size_t length = strlen(caller);
    if (strncmp(last_cause, caller, length) != 0 || last_cause[length] != ':') {
        replace_cause("%s: %s", caller, last_cause);
    }
    if (is_logging()) {
        fprintf(stderr, "baton: %s: failed: %s\n", caller, summary);
    }
}

const char *bt_last_cause(void)
{
    return last_cause;
}
