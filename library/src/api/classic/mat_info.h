// The classic routines' state.
#pragma once

#include "api/boost.h"
#include "api/check.h"
#include "api/store.h"

// The families of one format are neighbours, because they lend each other analyses. csritsv
// neither lends nor borrows.
typedef enum {
    BT_CSRITSV,
    BT_CSRSV,
    BT_CSRSM,
    BT_CSRILU0,
    BT_CSRIC0,
    BT_BSRSV,
    BT_BSRSM,
    BT_BSRILU0,
    BT_BSRIC0,
    BT_FAMILY_COUNT
} bt_family;

enum { BT_FAMILIES_PER_FORMAT = BT_BSRSV - BT_CSRSV };

static inline bool bt_is_blocked(bt_family family)
{
    return family >= BT_BSRSV;
}

struct _rocsparse_mat_info {
    bt_store stores[BT_FAMILY_COUNT];
    uint64_t last_use[BT_FAMILY_COUNT]; // by `clock`; 0: the family has no pivots to report
    uint64_t clock;
    double tolerances[BT_FAMILY_COUNT];
    bt_boost boost;
};

// The checks that start every call on an info.
static inline rocsparse_status bt_check_info(const char *caller, rocsparse_handle handle,
                                             rocsparse_mat_info info)
{
    BT_TRY(bt_check_handle(caller, handle));
    return bt_check_pointer(caller, "info", info);
}

// The public calls on an info.
rocsparse_status bt_clear_family(const char *caller, bt_family family, rocsparse_handle handle,
                                 rocsparse_mat_info info);
rocsparse_status bt_zero_pivot(const char *caller, bt_family family, rocsparse_handle handle,
                               rocsparse_mat_info info, rocsparse_int *position);
rocsparse_status bt_singular_pivot(const char *caller, bt_family family, rocsparse_handle handle,
                                   rocsparse_mat_info info, rocsparse_int *position);
rocsparse_status bt_set_tolerance(const char *caller, bt_family family, rocsparse_handle handle,
                                  rocsparse_mat_info info, double tolerance);
rocsparse_status bt_get_tolerance(const char *caller, bt_family family, rocsparse_handle handle,
                                  rocsparse_mat_info info, double *tolerance);
rocsparse_status bt_set_boost(const char *caller, rocsparse_handle handle, rocsparse_mat_info info,
                              bt_boost boost);
