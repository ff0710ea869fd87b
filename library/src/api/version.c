#include "api/check.h"

#include <baton.h>

#include <string.h>

const char *baton_get_version(void)
{
    return BATON_VERSION_STRING;
}

const char *baton_get_backend(void)
{
    return BATON_BACKEND_NAME;
}

rocsparse_status rocsparse_get_version(rocsparse_handle handle, int *version)
{
    enum { MAJOR_WEIGHT = 100000, MINOR_WEIGHT = 100 };
    BT_TRY(bt_check_handle(__func__, handle));
    BT_NEED(version);
    *version = (ROCSPARSE_VERSION_MAJOR * MAJOR_WEIGHT) + (ROCSPARSE_VERSION_MINOR * MINOR_WEIGHT) +
               ROCSPARSE_VERSION_PATCH;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char *rev)
{
    static const char revision[] = "baton-" BATON_VERSION_STRING;
    BT_TRY(bt_check_handle(__func__, handle));
    BT_NEED(rev);
    memcpy(rev, revision, sizeof revision);
    return rocsparse_status_success;
}
