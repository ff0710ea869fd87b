// csrilu0, csric0, bsrilu0 and bsric0.
#include "api/classic/arguments.h"
#include "api/handle.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status compute(const bt_classic_arguments *given, bt_factor_kind kind,
                                const bt_call *call)
{
    bt_factor_args args = {
        .kind = kind,
        .near_tolerance = {.type = BT_DOUBLE, .real = given->info->tolerances[given->family]},
        .scratch = given->buffer,
    };
    if (kind == BT_ILU0) {
        bt_apply_boost(&given->info->boost, &args);
    }
    return bt_classic_note_use(given, bt_call_factor(call, args));
}

static rocsparse_status run(const bt_classic_arguments *given, bt_factor_kind kind)
{
    BT_TRY(bt_classic_check_numbers(given));
    if (given->rows == 0) {
        return bt_classic_end_empty(given);
    }
    bt_call call;
    BT_TRY(bt_classic_call(given, &call));
    call.plan_kind = bt_factor_plan_kind(kind);
    return given->stage == BT_STAGE_COMPUTE ? compute(given, kind, &call)
                                            : bt_classic_prepare(given, &call);
}

static rocsparse_status set_boost(const char *caller, rocsparse_handle handle,
                                  rocsparse_mat_info info, bt_boost boost)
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

#define CSR_HEAD rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz
#define BSR_HEAD                                                                                   \
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb

#define DEFINE_FACTOR(X, name, FORMAT, KIND)                                                       \
    rocsparse_status rocsparse_##X##name##_buffer_size(                                            \
        FORMAT##_HEAD, BT_##FORMAT##_PARAMETERS(const bt_value_##X), BT_SIZE_PARAMETERS)           \
    {                                                                                              \
        return run(BT_##FORMAT##_CALL(X, BT_##FORMAT##KIND, BT_SIZE_FIELDS), BT_##KIND);           \
    }                                                                                              \
    rocsparse_status rocsparse_##X##name##_analysis(                                               \
        FORMAT##_HEAD, BT_##FORMAT##_PARAMETERS(const bt_value_##X), BT_ANALYSIS_PARAMETERS)       \
    {                                                                                              \
        return run(BT_##FORMAT##_CALL(X, BT_##FORMAT##KIND, BT_ANALYSIS_FIELDS), BT_##KIND);       \
    }                                                                                              \
    rocsparse_status rocsparse_##X##name(FORMAT##_HEAD, BT_##FORMAT##_PARAMETERS(bt_value_##X),    \
                                         rocsparse_mat_info info, BT_COMPUTE_PARAMETERS)           \
    {                                                                                              \
        return run(BT_##FORMAT##_CALL(X, BT_##FORMAT##KIND, BT_COMPUTE_FIELDS), BT_##KIND);        \
    }

// The tolerance is the real type of R.
#define DEFINE_BOOST(name, R, X)                                                                   \
    rocsparse_status rocsparse_##name##_numeric_boost(                                             \
        rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,                        \
        const bt_real_##R *boost_tol, const bt_value_##X *boost_val)                               \
    {                                                                                              \
        return set_boost(__func__, handle, info,                                                   \
                         (bt_boost){enable_boost != 0,                                             \
                                    {.address = boost_tol, .type = BT_TYPE_AT(boost_tol)},         \
                                    {.address = boost_val, .type = BT_TYPE_AT(boost_val)}});       \
    }

#define DEFINE_FACTORIZATIONS(X)                                                                   \
    DEFINE_FACTOR(X, csrilu0, CSR, ILU0)                                                           \
    DEFINE_FACTOR(X, csric0, CSR, IC0)                                                             \
    DEFINE_FACTOR(X, bsrilu0, BSR, ILU0)                                                           \
    DEFINE_FACTOR(X, bsric0, BSR, IC0)                                                             \
    DEFINE_BOOST(X##csrilu0, X, X)                                                                 \
    DEFINE_BOOST(X##bsrilu0, X, X)

BT_FOR_EACH_TYPE(DEFINE_FACTORIZATIONS)
DEFINE_BOOST(dscsrilu0, d, s)
DEFINE_BOOST(dccsrilu0, d, c)
DEFINE_BOOST(dsbsrilu0, d, s)
DEFINE_BOOST(dcbsrilu0, d, c)
