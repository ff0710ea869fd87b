// The classic routines: each swaps the real library's objects for their twins, and calls Baton's.
#include "api/classic/signatures.h"
#include "routines.h"
#include "twins.h"

#define BT_MATRIX_ROUTINE(name, X, family, PARAMETERS, STAGE)                                      \
    rocsparse_status name(PARAMETERS##_##STAGE(BT_AS_PARAMETER, X))                                \
    {                                                                                              \
        struct _rocsparse_mat_descr copy;                                                          \
        BT_TRY(bt_swap_handle(__func__, &handle));                                                 \
        BT_TRY(bt_swap_descr(__func__, &descr, &copy));                                            \
        BT_TRY(bt_swap_info(__func__, &info));                                                     \
        return bt_own_##name(PARAMETERS##_##STAGE(BT_AS_ARGUMENT, X));                             \
    }

// For the routines that take a handle and an info, and read no descriptor.
#define DEFINE_WRAPPER(name, parameters, arguments)                                                \
    rocsparse_status name parameters                                                               \
    {                                                                                              \
        BT_TRY(bt_swap_handle(__func__, &handle));                                                 \
        BT_TRY(bt_swap_info(__func__, &info));                                                     \
        return bt_own_##name arguments;                                                            \
    }

#define BT_INFO_ROUTINE(name, family, PARAMETERS, function)                                        \
    DEFINE_WRAPPER(name, (PARAMETERS(BT_AS_PARAMETER)), (PARAMETERS(BT_AS_ARGUMENT)))
#define BT_BOOST_ROUTINE(name, R, X)                                                               \
    DEFINE_WRAPPER(name, (BT_BOOST(BT_AS_PARAMETER, R, X)), (BT_BOOST(BT_AS_ARGUMENT, R, X)))

#include "api/classic/routine_table.h"

DEFINE_WRAPPER(baton_get_report,
               (rocsparse_handle handle, rocsparse_mat_info info, rocsparse_operation trans,
                rocsparse_fill_mode fill_mode, const baton_report **report),
               (handle, info, trans, fill_mode, report))

rocsparse_status baton_get_solve_plan(rocsparse_mat_info info, rocsparse_operation trans,
                                      rocsparse_fill_mode fill_mode, int64_t *levels,
                                      size_t *plan_bytes)
{
    BT_TRY(bt_swap_info(__func__, &info));
    return bt_own_baton_get_solve_plan(info, trans, fill_mode, levels, plan_bytes);
}

// Knows only the calls that the overlay has served.
rocsparse_status baton_get_last_kernel(rocsparse_handle handle, const char **kernel,
                                       const char **fallback)
{
    BT_TRY(bt_swap_handle(__func__, &handle));
    return bt_own_baton_get_last_kernel(handle, kernel, fallback);
}

rocsparse_status baton_destroy_report(const baton_report *report)
{
    return bt_own_baton_destroy_report(report);
}
