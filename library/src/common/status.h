// Returning a failure, and saying why: to the thread that asks, and in the log when BATON_LOG=1.
#pragma once

#define BATON_PLAIN_COMPLEX 1 // kernels have their own arithmetic
#include <rocsparse/rocsparse-types.h>

#include <stdbool.h>

#ifdef __cplusplus
#define BT_BEGIN_C extern "C" {
#define BT_END_C }
#else
#define BT_BEGIN_C
#define BT_END_C
#endif

BT_BEGIN_C

enum { BT_CAUSE_BYTES = 512 }; // longer causes are cut

// Makes this the thread's last cause, logs it, and returns `status`.
rocsparse_status bt_fail(rocsparse_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// For a public function that passes on a failure of the layers below, which know only its cause.
// Puts the function's name before the last cause, and logs a line with that name and `summary`.
void bt_name_caller(const char *caller, const char *summary);

// Why this thread's latest failure came about, or "". It lasts until the thread's next failure.
const char *bt_last_cause(void);

// Logs whatever BATON_LOG says, as rocsparse_enable_debug asks.
void bt_force_log(bool forced);

static inline rocsparse_status bt_no_host_memory(void)
{
    (void)bt_fail(rocsparse_status_memory_error, "the host is out of memory");
    return rocsparse_status_memory_error;
}

static inline rocsparse_status bt_first_failure(rocsparse_status first, rocsparse_status second)
{
    return first != rocsparse_status_success ? first : second;
}

// Only for functions that hold nothing to release.
#define BT_TRY(call)                                                                               \
    do {                                                                                           \
        const rocsparse_status tried_ = (call);                                                    \
        if (tried_ != rocsparse_status_success) {                                                  \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

BT_END_C
