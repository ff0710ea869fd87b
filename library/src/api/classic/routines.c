// The bodies of the routines in routine_table.h.
#include "api/classic/arguments.h"
#include "api/classic/signatures.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status run(const bt_classic_arguments *given)
{
    switch (given->family) {
    case BT_CSRILU0:
    case BT_BSRILU0:
        return bt_classic_factor(given, BT_ILU0);
    case BT_CSRIC0:
    case BT_BSRIC0:
        return bt_classic_factor(given, BT_IC0);
    default:
        return bt_classic_solve(given);
    }
}

// csrsv's two calls on its info also take a descriptor, which says nothing that they need.
static rocsparse_status csrsv_zero_pivot(const char *caller, bt_family family,
                                         rocsparse_handle handle, rocsparse_mat_descr descr,
                                         rocsparse_mat_info info, rocsparse_int *position)
{
    (void)descr;
    return bt_zero_pivot(caller, family, handle, info, position);
}

static rocsparse_status csrsv_clear(const char *caller, bt_family family, rocsparse_handle handle,
                                    rocsparse_mat_descr descr, rocsparse_mat_info info)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    return bt_clear_family(caller, family, handle, info);
}

#define BT_MATRIX_ROUTINE(name, X, family, PARAMETERS, STAGE)                                      \
    rocsparse_status name(PARAMETERS##_##STAGE(BT_AS_PARAMETER, X))                                \
    {                                                                                              \
        bt_classic_arguments given =                                                               \
            bt_classic_defaults(__func__, family, BT_TYPE_OF(X), BT_STAGE_##STAGE);                \
        PARAMETERS##_##STAGE(BT_KEEP_IN_GIVEN, X);                                                 \
        return run(&given);                                                                        \
    }

#define BT_INFO_ROUTINE(name, family, PARAMETERS, function)                                        \
    rocsparse_status name(PARAMETERS(BT_AS_PARAMETER))                                             \
    {                                                                                              \
        return function(__func__, family, PARAMETERS(BT_AS_ARGUMENT));                             \
    }

#define BT_BOOST_ROUTINE(name, R, X)                                                               \
    rocsparse_status name(BT_BOOST(BT_AS_PARAMETER, R, X))                                         \
    {                                                                                              \
        return bt_set_boost(__func__, handle, info,                                                \
                            (bt_boost){enable_boost != 0,                                          \
                                       {.address = boost_tol, .type = BT_TYPE_AT(boost_tol)},      \
                                       {.address = boost_val, .type = BT_TYPE_AT(boost_val)}});    \
    }

#include "api/classic/routine_table.h"
