#include "api/generic/staged.h"

#include "api/handle.h"

#include <stdlib.h>
#include <string.h>

static const char *const input_names[BT_INPUT_COUNT] = {
    [BT_INPUT_ALG] = "the input alg",
    [BT_INPUT_POLICY] = "the input analysis_policy",
    [BT_INPUT_COMPUTE_TYPE] = "the input compute_datatype",
    [BT_INPUT_OPERATION_A] = "the input for A's operation",
    [BT_INPUT_OPERATION_X] = "the input operation_X",
    [BT_INPUT_SCALAR_TYPE] = "the input scalar_datatype",
    [BT_INPUT_SOLVE_MODE] = "the input solve_mode",
    [BT_INPUT_MODIFIER] = "the input diagonal_modifier",
    [BT_INPUT_BOOST_ENABLE] = "the input boost_enable",
    [BT_INPUT_DIAGONAL] = "the input diag",
    [BT_INPUT_ALPHA] = "the input scalar_alpha",
    [BT_INPUT_BOOST_VALUE] = "the input boost_value",
    [BT_INPUT_BOOST_TOLERANCE] = "the input boost_tolerance",
    [BT_INPUT_NEAR_TOLERANCE] = "the input singularity_tolerance",
};

rocsparse_status bt_staged_create(const char *caller, void *descr)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    bt_staged *created = calloc(1, sizeof *created);
    BT_TRY(bt_check_allocation(caller, created));
    for (int input = 0; input <= BT_INPUT_SCALAR_TYPE; input++) {
        created->settings[input] = BT_UNSET;
    }
    memcpy(descr, (const void *)&created, sizeof(bt_staged *));
    return rocsparse_status_success;
}

rocsparse_status bt_staged_create_with(const char *caller, rocsparse_handle handle, void *descr)
{
    BT_TRY(bt_check_handle(caller, handle));
    return bt_staged_create(caller, descr);
}

rocsparse_status bt_staged_destroy(bt_staged *descr)
{
    if (descr != NULL) {
        bt_store_clear(&descr->store);
        free(descr);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_staged_destroy_with(const char *caller, rocsparse_handle handle,
                                        bt_staged *descr)
{
    BT_TRY(bt_check_handle(caller, handle));
    return bt_staged_destroy(descr);
}

static rocsparse_status check_descriptor(const bt_staged_arguments *given)
{
    BT_TRY(bt_check_handle(given->caller, given->handle));
    return bt_check_pointer(given->caller, "descr", given->descr);
}

static bool has_size(bt_input input, size_t bytes)
{
    switch (input) {
    case BT_INPUT_DIAGONAL:
    case BT_INPUT_ALPHA:
    case BT_INPUT_BOOST_VALUE:
        return bytes == sizeof(void *);
    case BT_INPUT_BOOST_TOLERANCE:
        return bytes == sizeof(double) || bytes == sizeof(float);
    case BT_INPUT_NEAR_TOLERANCE:
        return bytes == sizeof(double);
    default:
        return bytes == sizeof(int32_t);
    }
}

static rocsparse_status check_setting(const char *caller, bt_input input, int32_t value)
{
    const char *name = input_names[input];
    switch (input) {
    case BT_INPUT_ALG:
        return bt_check_enum(caller, name, value, 0, 0);
    case BT_INPUT_COMPUTE_TYPE:
    case BT_INPUT_SCALAR_TYPE:
        return bt_check_datatype(caller, name, value);
    case BT_INPUT_OPERATION_A:
    case BT_INPUT_OPERATION_X:
        return bt_check_operation(caller, name, (rocsparse_operation)value);
    case BT_INPUT_BOOST_ENABLE:
        return rocsparse_status_success;
    default:
        return bt_check_enum(caller, name, value, 0, 1);
    }
}

static rocsparse_status store_input(const bt_staged_arguments *given, bt_input input,
                                    const void *data, size_t bytes)
{
    bt_staged *descr = given->descr;
    if (input < BT_INPUT_DIAGONAL) {
        int32_t value = 0;
        memcpy(&value, data, sizeof value);
        BT_TRY(check_setting(given->caller, input, value));
        descr->settings[input] = value;
    } else if (input == BT_INPUT_DIAGONAL) {
        memcpy((void *)&descr->diagonal, data, sizeof descr->diagonal);
    } else {
        descr->scalars[input] = (bt_kept_scalar){
            data, bytes == sizeof(float) ? BT_FLOAT : BT_DOUBLE, given->handle->pointer_mode};
    }
    return rocsparse_status_success;
}

rocsparse_status bt_staged_set_input(const bt_staged_arguments *given,
                                     const bt_staged_routine *routine, int64_t input,
                                     const void *data, size_t bytes)
{
    const char *caller = given->caller;
    BT_TRY(check_descriptor(given));
    BT_TRY(bt_check_enum(caller, "input", input, 0, routine->input_count - 1));
    BT_TRY(bt_check_pointer(caller, "data", data));
    const bt_input which = routine->inputs[input];
    BT_TRY(bt_check(!given->descr->analysed || which > BT_INPUT_OPERATION_X,
                    rocsparse_status_invalid_value, caller, input_names[which],
                    "cannot change after the analysis"));
    BT_TRY(bt_check(has_size(which, bytes), routine->wrong_input_size, caller,
                    "data_size is wrong for", input_names[which]));
    return store_input(given, which, data, bytes);
}

static rocsparse_status get_zero_pivot(const bt_staged_arguments *given, void *data)
{
    int64_t position = -1;
    BT_TRY(bt_blame(given->caller,
                    bt_pivots_first(&given->handle->queue, given->descr->store.pivots.latest, false,
                                    &position)));
    BT_TRY(bt_blame(given->caller, bt_deliver(given->handle, data, &position, sizeof position)));
    return bt_zero_pivot_status(given->caller, position);
}

static rocsparse_status get_each(const bt_staged_arguments *given, bt_output output, void *data,
                                 size_t bytes)
{
    const bt_pivot_result *result = &given->descr->store.pivots.latest;
    const size_t count = bt_pivot_answers(result);
    bt_singularity *each = NULL;
    BT_TRY(bt_pivots_each(&given->handle->queue, result, &each));
    // Packs the chosen member in place: an element is read before a later one overwrites it.
    for (size_t i = 0; i < count; i++) {
        const bt_singularity one = each[i];
        memcpy((char *)each + (i * bytes),
               output == BT_OUTPUT_POSITION ? (const void *)&one.position : &one.kind, bytes);
    }
    const rocsparse_status status = bt_deliver(given->handle, data, each, count * bytes);
    free(each);
    return status;
}

rocsparse_status bt_staged_get_output(const bt_staged_arguments *given,
                                      const bt_staged_routine *routine, int64_t output, void *data,
                                      size_t bytes)
{
    const char *caller = given->caller;
    BT_TRY(check_descriptor(given));
    BT_TRY(bt_check_enum(caller, "output", output, 0,
                         BT_OUTPUT_POSITION - (int)routine->first_output));
    BT_TRY(bt_check_pointer(caller, "data", data));
    const bt_output which = (bt_output)(routine->first_output + output);
    const size_t element =
        which == BT_OUTPUT_SINGULARITY ? sizeof(rocsparse_singularity) : sizeof(int64_t);
    BT_TRY(bt_check(bytes == element,
                    bytes == 0 || which == BT_OUTPUT_ZERO_PIVOT ? rocsparse_status_invalid_size
                                                                : rocsparse_status_invalid_value,
                    caller, "data_size", "is not the size of one element"));
    return which == BT_OUTPUT_ZERO_PIVOT ? get_zero_pivot(given, data)
                                         : bt_blame(caller, get_each(given, which, data, bytes));
}

rocsparse_status bt_staged_require(const bt_staged_arguments *given, bt_input input)
{
    return bt_check(given->descr->settings[input] != BT_UNSET, rocsparse_status_invalid_value,
                    given->caller, input_names[input], "has not been set");
}

rocsparse_status bt_staged_check(const bt_staged_arguments *given)
{
    BT_TRY(check_descriptor(given));
    BT_TRY(bt_check_enum(given->caller, "stage", given->stage, 0, rocsparse_sptrsv_stage_compute));
    if (given->asks_size) {
        return bt_check_pointer(given->caller, "buffer_size", given->buffer_size);
    }
    if (given->bytes == 0) {
        return bt_check(given->buffer == NULL, rocsparse_status_invalid_size, given->caller,
                        "buffer_size", "is 0 although there is a buffer");
    }
    return bt_check_pointer(given->caller, "temp_buffer", given->buffer);
}

rocsparse_status bt_generic_buffer_size(const bt_call *call, size_t *bytes)
{
    size_t needed = 0;
    BT_TRY(bt_call_scratch_bytes(call, &needed));
    BT_TRY(bt_call_reserve(call));
    *bytes = needed > BT_LEAST_BUFFER ? needed : BT_LEAST_BUFFER;
    return rocsparse_status_success;
}

static rocsparse_status analyse(const bt_staged_arguments *given, const bt_call *call,
                                bt_store *matrix_store)
{
    BT_TRY(bt_check(!given->descr->analysed, rocsparse_status_invalid_value, given->caller, "descr",
                    "has been analysed already"));
    BT_TRY(bt_staged_require(given, BT_INPUT_POLICY));
    const bool reuse = given->descr->settings[BT_INPUT_POLICY] == rocsparse_analysis_policy_reuse;
    BT_TRY(bt_store_check_device(given->caller, reuse ? matrix_store : call->store,
                                 call->handle->queue.device.id));
    bt_call sharing = *call;
    sharing.also_plans_lower_solve = reuse && bt_is_factor_plan(call->plan_kind);
    BT_TRY(bt_call_analyse(&sharing, (bt_lenders){matrix_store, reuse ? 1 : 0}));
    if (reuse) {
        bt_store_share(matrix_store, call->store);
    }
    given->descr->analysed = true;
    return rocsparse_status_success;
}

static rocsparse_status check_ready(const bt_staged_arguments *given, const bt_call *call)
{
    BT_TRY(bt_check(given->descr->analysed, rocsparse_status_invalid_value, given->caller, "descr",
                    "has not been analysed"));
    size_t needed = 0;
    BT_TRY(bt_call_scratch_bytes(call, &needed));
    return bt_check(given->bytes >= needed, rocsparse_status_invalid_size, given->caller,
                    "buffer_size", "is less than the compute stage needs");
}

rocsparse_status bt_staged_prepare(const bt_staged_arguments *given, bt_call *call)
{
    bt_store *matrix_store = call->store;
    call->store = &given->descr->store;
    if (given->stage == rocsparse_sptrsv_stage_compute) {
        return given->asks_size ? bt_generic_buffer_size(call, given->buffer_size)
                                : check_ready(given, call);
    }
    if (given->asks_size) {
        *given->buffer_size = BT_LEAST_BUFFER;
        return rocsparse_status_success;
    }
    return analyse(given, call, matrix_store);
}
