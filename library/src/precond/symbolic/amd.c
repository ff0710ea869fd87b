// Approximate minimum degree, by SuiteSparse's AMD where the build found it.
#include "precond/symbolic/symbolic.h"

#ifdef BATON_HAS_AMD

#include <amd.h>

bool bt_has_amd(void)
{
    return true;
}

rocsparse_status bt_order_by_amd(bt_arena *arena, const bt_host_pattern *pattern, int32_t *order)
{
    (void)arena; // AMD allocates for itself
    if (pattern->rows == 0) {
        return rocsparse_status_success;
    }
    // It expects columns, but forms A + A^T, so rows do as well.
    const int outcome =
        amd_order(pattern->rows, pattern->starts, pattern->columns, order, NULL, NULL);
    if (outcome == AMD_OUT_OF_MEMORY) {
        return bt_fail(rocsparse_status_memory_error,
                       "the host is out of memory, or the matrix is too large for AMD's indices");
    }
    if (outcome < AMD_OK) {
        return bt_fail(rocsparse_status_internal_error, "AMD refused the pattern");
    }
    return rocsparse_status_success;
}

#else

bool bt_has_amd(void)
{
    return false;
}

rocsparse_status bt_order_by_amd(bt_arena *arena, const bt_host_pattern *pattern, int32_t *order)
{
    (void)arena;
    (void)pattern;
    (void)order;
    return bt_fail(rocsparse_status_not_implemented,
                   "the amd ordering needs SuiteSparse: install it (libsuitesparse-dev on Debian, "
                   "suitesparse on conda-forge) and build Baton again, or use rcm");
}

#endif
