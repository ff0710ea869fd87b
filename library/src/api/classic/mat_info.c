#include "api/classic/mat_info.h"

#include "api/handle.h"
#include "level2/report.h"

#include <baton.h>

#include <stdlib.h>

static void clear_stores(rocsparse_mat_info info)
{
    for (int family = 0; family < BT_FAMILY_COUNT; family++) {
        bt_store_clear(&info->stores[family]);
    }
}

rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info *info)
{
    BT_NEED(info);
    *info = calloc(1, sizeof **info);
    return bt_check_allocation(__func__, *info);
}

// The copy's pivot records go to the current device, and must be where its analyses are.
static rocsparse_status check_copy_device(const char *caller, rocsparse_mat_info src)
{
    int device = 0;
    for (int family = 0; family < BT_FAMILY_COUNT; family++) {
        if (src->stores[family].pivots.latest.recorded > 0) {
            BT_TRY(bt_blame(caller, bt_current_device(&device)));
            BT_TRY(bt_store_check_device(caller, &src->stores[family], device));
        }
    }
    return rocsparse_status_success;
}

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, rocsparse_mat_info src)
{
    BT_NEED(dest);
    BT_NEED(src);
    BT_TRY(bt_check(dest != src, rocsparse_status_invalid_pointer, __func__, "dest", "is src"));
    BT_TRY(check_copy_device(__func__, src));
    struct _rocsparse_mat_info copy = *src;
    rocsparse_status status = rocsparse_status_success;
    for (int family = 0; family < BT_FAMILY_COUNT; family++) {
        copy.stores[family] = (bt_store){0};
        bt_store_share(&copy.stores[family], &src->stores[family]);
        if (status == rocsparse_status_success) {
            status = bt_pivot_log_copy(&copy.stores[family].pivots, &src->stores[family].pivots);
        }
    }
    if (status == rocsparse_status_success) {
        clear_stores(dest);
        *dest = copy;
    } else {
        clear_stores(&copy);
    }
    return bt_blame(__func__, status);
}

rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info)
{
    if (info != NULL) {
        clear_stores(info);
        free(info);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_clear_family(const char *caller, bt_family family, rocsparse_handle handle,
                                 rocsparse_mat_info info)
{
    BT_TRY(bt_check_info(caller, handle, info));
    bt_store_clear(&info->stores[family]);
    info->last_use[family] = 0;
    return rocsparse_status_success;
}

// A family that has no pivots answers with the latest of any: hypre asks csrsv about csrilu0's.
static bt_pivot_result pivot_result_for(rocsparse_mat_info info, bt_family family)
{
    int answering = (int)family;
    for (int other = 0; info->last_use[family] == 0 && other < BT_FAMILY_COUNT; other++) {
        if (info->last_use[other] > info->last_use[answering]) {
            answering = other;
        }
    }
    return info->stores[answering].pivots.latest;
}

static rocsparse_status query_pivot(const char *caller, rocsparse_handle handle,
                                    rocsparse_mat_info info, bt_family family, bool singular,
                                    rocsparse_int *position)
{
    BT_TRY(bt_check_info(caller, handle, info));
    BT_TRY(bt_check_pointer(caller, "position", position));
    int64_t first = -1;
    BT_TRY(bt_blame(
        caller, bt_pivots_first(&handle->queue, pivot_result_for(info, family), singular, &first)));
    const rocsparse_int result = (rocsparse_int)first;
    BT_TRY(bt_blame(caller, bt_deliver(handle, position, &result, sizeof result)));
    return singular ? rocsparse_status_success : bt_zero_pivot_status(caller, first);
}

rocsparse_status bt_zero_pivot(const char *caller, bt_family family, rocsparse_handle handle,
                               rocsparse_mat_info info, rocsparse_int *position)
{
    return query_pivot(caller, handle, info, family, false, position);
}

rocsparse_status bt_singular_pivot(const char *caller, bt_family family, rocsparse_handle handle,
                                   rocsparse_mat_info info, rocsparse_int *position)
{
    return query_pivot(caller, handle, info, family, true, position);
}

rocsparse_status bt_set_tolerance(const char *caller, bt_family family, rocsparse_handle handle,
                                  rocsparse_mat_info info, double tolerance)
{
    BT_TRY(bt_check_info(caller, handle, info));
    BT_TRY(bt_check(tolerance >= 0, rocsparse_status_invalid_value, caller, "tolerance",
                    "is negative or NaN"));
    info->tolerances[family] = tolerance;
    return rocsparse_status_success;
}

rocsparse_status bt_get_tolerance(const char *caller, bt_family family, rocsparse_handle handle,
                                  rocsparse_mat_info info, double *tolerance)
{
    BT_TRY(bt_check_info(caller, handle, info));
    BT_TRY(bt_check_pointer(caller, "tolerance", tolerance));
    *tolerance = info->tolerances[family];
    return rocsparse_status_success;
}

rocsparse_status bt_set_boost(const char *caller, rocsparse_handle handle, rocsparse_mat_info info,
                              bt_boost boost)
{
    BT_TRY(bt_check_info(caller, handle, info));
    info->boost.enabled = false;
    if (boost.enabled) {
        BT_TRY(bt_check_pointer(caller, "boost_tol", boost.tolerance.address));
        BT_TRY(bt_check_pointer(caller, "boost_val", boost.value.address));
        boost.tolerance.mode = handle->pointer_mode;
        boost.value.mode = handle->pointer_mode;
        info->boost = boost;
    }
    return rocsparse_status_success;
}

static rocsparse_status find_solve(const char *caller, rocsparse_mat_info info,
                                   rocsparse_operation trans, rocsparse_fill_mode fill_mode,
                                   const bt_stored_plan **plan)
{
    BT_TRY(bt_check_operation(caller, "trans", trans));
    BT_TRY(bt_check_enum(caller, "fill_mode", fill_mode, 0, rocsparse_fill_mode_upper));
    const bt_plan_kind plan_kind =
        bt_solve_plan_kind(fill_mode == rocsparse_fill_mode_upper, trans);
    const bt_family family = info->stores[BT_CSRSV].plans[plan_kind] != NULL ? BT_CSRSV : BT_BSRSV;
    *plan = info->stores[family].plans[plan_kind];
    return bt_check(*plan != NULL, rocsparse_status_invalid_pointer, caller, "info",
                    "has no analysis for this operation and fill mode");
}

rocsparse_status baton_get_solve_plan(rocsparse_mat_info info, rocsparse_operation trans,
                                      rocsparse_fill_mode fill_mode, int64_t *levels,
                                      size_t *plan_bytes)
{
    BT_NEED(info);
    const bt_stored_plan *plan = NULL;
    BT_TRY(find_solve(__func__, info, trans, fill_mode, &plan));
    BT_NEED(levels);
    BT_NEED(plan_bytes);
    *levels = bt_plan_describe(plan->solve)->levels;
    *plan_bytes = bt_plan_bytes(plan->solve);
    return rocsparse_status_success;
}

rocsparse_status baton_get_report(rocsparse_handle handle, rocsparse_mat_info info,
                                  rocsparse_operation trans, rocsparse_fill_mode fill_mode,
                                  const baton_report **report)
{
    BT_TRY(bt_check_info(__func__, handle, info));
    const bt_stored_plan *plan = NULL;
    BT_TRY(find_solve(__func__, info, trans, fill_mode, &plan));
    BT_NEED(report);
    return bt_blame(__func__,
                    bt_report_create(&handle->queue, plan->solve, plan->block_dim > 1, report));
}

rocsparse_status baton_destroy_report(const baton_report *report)
{
    bt_report_destroy(report);
    return rocsparse_status_success;
}
