#include "support/last_kernel.h"

#include <baton.h>
#include <fnmatch.h>
#include <string.h>

void expect_path_at(const char *file, int line, rocsparse_handle handle, const char *kernel,
                    const char *cause)
{
    const char *used = NULL;
    const char *fallback = NULL;
    expect_status_at(file, line, "baton_get_last_kernel",
                     baton_get_last_kernel(handle, &used, &fallback), rocsparse_status_success);
    const bool right_cause =
        cause == NULL ? fallback == NULL : fallback != NULL && strstr(fallback, cause) != NULL;
    if (fnmatch(kernel, used, 0) != 0 || !right_cause) {
        fail_case(file, line, "ran on '%s' (%s), not on '%s' (%s)", used,
                  fallback != NULL ? fallback : "no fall-back", kernel,
                  cause != NULL ? cause : "no fall-back");
    }
}
