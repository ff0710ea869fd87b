// spilu0, spic0 and spildlt0.
#include "api/boost.h"
#include "api/generic/spmat.h"
#include "api/generic/staged.h"
#include "api/handle.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status describe(const bt_staged_arguments *given, rocsparse_const_spmat_descr a,
                                 rocsparse_const_spmat_descr p, bt_call *call)
{
    const char *caller = given->caller;
    BT_TRY(bt_check_pointer(caller, "A", a));
    BT_TRY(bt_check_pointer(caller, "P", p));
    BT_TRY(bt_check(p == a, rocsparse_status_not_implemented, caller, "P",
                    "is not A: factorizations work in place"));
    BT_TRY(bt_spmat_call(caller, a, given->descr->settings[BT_INPUT_COMPUTE_TYPE], false, call));
    BT_TRY(bt_check(call->matrix.pattern.format == BT_CSR, rocsparse_status_not_implemented, caller,
                    "A", "is neither CSR nor BSR"));
    call->handle = given->handle;
    const int64_t stride = call->matrix.values.batch_stride;
    return bt_check(stride == 0 || stride / a->block_dim / a->block_dim >= a->nnz,
                    rocsparse_status_not_implemented, caller, "A's instances", "overlap");
}

static rocsparse_status add_boost(const bt_staged_arguments *given, bt_type type,
                                  bt_factor_args *args)
{
    const bt_staged *descr = given->descr;
    bt_boost boost = {
        .enabled = args->kind != BT_IC0 && descr->settings[BT_INPUT_BOOST_ENABLE] != 0,
        .tolerance = descr->scalars[BT_INPUT_BOOST_TOLERANCE],
        .value = descr->scalars[BT_INPUT_BOOST_VALUE],
    };
    boost.value.type = args->kind == BT_ILDLT0 ? bt_real_type(type) : type;
    if (boost.enabled) {
        BT_TRY(
            bt_check_pointer(given->caller, "the input boost_tolerance", boost.tolerance.address));
        BT_TRY(bt_check_pointer(given->caller, "the input boost_value", boost.value.address));
    }
    bt_apply_boost(&boost, args);
    return rocsparse_status_success;
}

static rocsparse_status run(const bt_staged_arguments *given, bt_factor_kind kind,
                            rocsparse_const_spmat_descr a, rocsparse_const_spmat_descr p)
{
    bt_call call;
    BT_TRY(bt_staged_check(given));
    BT_TRY(describe(given, a, p, &call));
    call.plan_kind = bt_factor_plan_kind(kind);
    BT_TRY(bt_staged_prepare(given, &call));
    if (!bt_staged_computes(given)) {
        return rocsparse_status_success;
    }
    bt_factor_args args = {
        .kind = kind,
        .near_tolerance = bt_scalar_kept(given->descr->scalars[BT_INPUT_NEAR_TOLERANCE]),
        .diagonal = given->descr->diagonal,
        .scratch = given->buffer,
    };
    BT_TRY(add_boost(given, call.matrix.values.type, &args));
    return bt_call_factor(&call, args);
}

// Only spildlt0 has the last.
static const bt_input inputs[] = {BT_INPUT_ALG,
                                  BT_INPUT_POLICY,
                                  BT_INPUT_COMPUTE_TYPE,
                                  BT_INPUT_BOOST_ENABLE,
                                  BT_INPUT_BOOST_TOLERANCE,
                                  BT_INPUT_BOOST_VALUE,
                                  BT_INPUT_NEAR_TOLERANCE,
                                  BT_INPUT_DIAGONAL};

#define DEFINE_BUFFER_SIZE(function, name, kind)                                                   \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr descr,             \
                              rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr P,        \
                              rocsparse_##name##_stage stage, size_t *buffer_size,                 \
                              rocsparse_error *error)                                              \
    {                                                                                              \
        return bt_return_error(error, run(BT_STAGED_SIZE_ARGUMENTS, kind, A, P));                  \
    }

#define DEFINE_STAGE(function, name, kind)                                                         \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr descr,             \
                              rocsparse_const_spmat_descr A, rocsparse_spmat_descr P,              \
                              rocsparse_##name##_stage stage, size_t buffer_size,                  \
                              void *temp_buffer, rocsparse_error *error)                           \
    {                                                                                              \
        return bt_return_error(error, run(BT_STAGED_STAGE_ARGUMENTS, kind, A, P));                 \
    }

#define ROUTINE(last_input)                                                                        \
    {inputs, (last_input) + 1, rocsparse_status_invalid_value, BT_OUTPUT_SINGULARITY}

static const bt_staged_routine spilu0_routine =
    ROUTINE(rocsparse_spilu0_input_singularity_tolerance);
BT_DEFINE_DESCR_CREATE(rocsparse_spilu0_descr_create, spilu0)
BT_DEFINE_DESCR_DESTROY(rocsparse_spilu0_descr_destroy, spilu0)
BT_DEFINE_SET_INPUT(rocsparse_spilu0_set_input, spilu0)
BT_DEFINE_GET_OUTPUT(rocsparse_spilu0_get_output, spilu0)
DEFINE_BUFFER_SIZE(rocsparse_spilu0_buffer_size, spilu0, BT_ILU0)
DEFINE_STAGE(rocsparse_spilu0, spilu0, BT_ILU0)

static const bt_staged_routine spic0_routine = ROUTINE(rocsparse_spic0_input_singularity_tolerance);
BT_DEFINE_DESCR_CREATE(rocsparse_spic0_descr_create, spic0)
BT_DEFINE_DESCR_DESTROY(rocsparse_spic0_descr_destroy, spic0)
BT_DEFINE_SET_INPUT(rocsparse_spic0_set_input, spic0)
BT_DEFINE_GET_OUTPUT(rocsparse_spic0_get_output, spic0)
DEFINE_BUFFER_SIZE(rocsparse_spic0_buffer_size, spic0, BT_IC0)
DEFINE_STAGE(rocsparse_spic0, spic0, BT_IC0)

static const bt_staged_routine spildlt0_routine = ROUTINE(rocsparse_spildlt0_input_diag);
BT_DEFINE_DESCR_CREATE(rocsparse_spildlt0_descr_create, spildlt0)
BT_DEFINE_DESCR_DESTROY(rocsparse_spildlt0_descr_destroy, spildlt0)
BT_DEFINE_SET_INPUT(rocsparse_spildlt0_set_input, spildlt0)
BT_DEFINE_GET_OUTPUT(rocsparse_spildlt0_get_output, spildlt0)
DEFINE_BUFFER_SIZE(rocsparse_spildlt0_buffer_size, spildlt0, BT_ILDLT0)
DEFINE_STAGE(rocsparse_spildlt0, spildlt0, BT_ILDLT0)
