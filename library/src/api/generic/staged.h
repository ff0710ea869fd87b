// The descriptors of sptrsv, sptrsm, spilu0, spic0 and spildlt0. All five are this one struct.
#pragma once

#include "api/call.h"
#include "api/check.h"
#include "api/scalar.h"

typedef enum {
    // Copied, and frozen by the analysis.
    BT_INPUT_ALG,
    BT_INPUT_POLICY,
    BT_INPUT_COMPUTE_TYPE,
    BT_INPUT_OPERATION_A,
    BT_INPUT_OPERATION_X,
    // Copied.
    BT_INPUT_SCALAR_TYPE,
    BT_INPUT_SOLVE_MODE,
    BT_INPUT_MODIFIER,
    BT_INPUT_BOOST_ENABLE,
    BT_INPUT_DIAGONAL,
    // Kept by address.
    BT_INPUT_ALPHA,
    BT_INPUT_BOOST_VALUE,
    BT_INPUT_BOOST_TOLERANCE,
    BT_INPUT_NEAR_TOLERANCE,
    BT_INPUT_COUNT
} bt_input;

typedef enum { BT_OUTPUT_ZERO_PIVOT, BT_OUTPUT_SINGULARITY, BT_OUTPUT_POSITION } bt_output;

// How one routine's public enums map to those above.
typedef struct {
    const bt_input *inputs;
    int input_count;
    rocsparse_status wrong_input_size;
    bt_output first_output;
} bt_staged_routine;

enum { BT_UNSET = -1 };

typedef struct {
    int32_t settings[BT_INPUT_DIAGONAL];
    void *diagonal;
    bt_kept_scalar scalars[BT_INPUT_COUNT]; // only the tolerances' types are known before compute
    bool analysed;
    bt_store store;
} bt_staged;

// What a staged call takes besides its matrices.
typedef struct {
    const char *caller;
    rocsparse_handle handle;
    bt_staged *descr;
    int64_t stage; // every routine's enum has the values of rocsparse_sptrsv_stage
    bool asks_size;
    size_t *buffer_size;
    size_t bytes;
    void *buffer;
} bt_staged_arguments;

#define BT_STAGED_ARGUMENTS(...)                                                                   \
    (&(bt_staged_arguments){.caller = __func__,                                                    \
                            .handle = handle,                                                      \
                            .descr = (bt_staged *)descr,                                           \
                            .stage = stage,                                                        \
                            __VA_ARGS__})
#define BT_STAGED_SIZE_ARGUMENTS BT_STAGED_ARGUMENTS(.asks_size = true, .buffer_size = buffer_size)
#define BT_STAGED_STAGE_ARGUMENTS BT_STAGED_ARGUMENTS(.bytes = buffer_size, .buffer = temp_buffer)
#define BT_STAGED_ACCESS_ARGUMENTS                                                                 \
    (&(bt_staged_arguments){.caller = __func__, .handle = handle, .descr = (bt_staged *)descr})

// The least size that a generic routine asks for, so that a buffer of that size is never NULL.
enum { BT_LEAST_BUFFER = 256 };

// `descr` points to a public descriptor variable.
rocsparse_status bt_staged_create(const char *caller, void *descr);
rocsparse_status bt_staged_create_with(const char *caller, rocsparse_handle handle, void *descr);

// Both take a NULL descriptor. The handle may have been destroyed.
rocsparse_status bt_staged_destroy(bt_staged *descr);
rocsparse_status bt_staged_destroy_with(const char *caller, rocsparse_handle handle,
                                        bt_staged *descr);

rocsparse_status bt_staged_set_input(const bt_staged_arguments *given,
                                     const bt_staged_routine *routine, int64_t input,
                                     const void *data, size_t bytes);
rocsparse_status bt_staged_get_output(const bt_staged_arguments *given,
                                      const bt_staged_routine *routine, int64_t output, void *data,
                                      size_t bytes);

// Gives invalid_value if the input was never set.
rocsparse_status bt_staged_require(const bt_staged_arguments *given, bt_input input);

// Checks the handle, the descriptor, the stage and the buffer.
rocsparse_status bt_staged_check(const bt_staged_arguments *given);

static inline bool bt_staged_computes(const bt_staged_arguments *given)
{
    return !given->asks_size && given->stage == rocsparse_sptrsv_stage_compute;
}

// Moves a call from the matrix's store to the descriptor's. Then answers the size query, analyses,
// or checks that the call may be computed.
rocsparse_status bt_staged_prepare(const bt_staged_arguments *given, bt_call *call);

// The compute stage's buffer size. Also makes room for a grown batch, so that compute need not.
rocsparse_status bt_generic_buffer_size(const bt_call *call, size_t *bytes);

// The calls that every staged routine has. The last two need a bt_staged_routine name##_routine.
#define BT_DEFINE_DESCR_CREATE(function, name)                                                     \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr *descr,            \
                              rocsparse_error *error)                                              \
    {                                                                                              \
        return bt_return_error(error, bt_staged_create_with(__func__, handle, (void *)descr));     \
    }

#define BT_DEFINE_DESCR_DESTROY(function, name)                                                    \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr descr,             \
                              rocsparse_error *error)                                              \
    {                                                                                              \
        return bt_return_error(error,                                                              \
                               bt_staged_destroy_with(__func__, handle, (bt_staged *)descr));      \
    }

#define BT_DEFINE_SET_INPUT(function, name)                                                        \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr descr,             \
                              rocsparse_##name##_input input, const void *data, size_t data_size,  \
                              rocsparse_error *error)                                              \
    {                                                                                              \
        return bt_return_error(error,                                                              \
                               bt_staged_set_input(BT_STAGED_ACCESS_ARGUMENTS, &name##_routine,    \
                                                   input, data, data_size));                       \
    }

#define BT_DEFINE_GET_OUTPUT(function, name)                                                       \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr descr,             \
                              rocsparse_##name##_output output, void *data, size_t data_size,      \
                              rocsparse_error *error)                                              \
    {                                                                                              \
        return bt_return_error(error,                                                              \
                               bt_staged_get_output(BT_STAGED_ACCESS_ARGUMENTS, &name##_routine,   \
                                                    output, data, data_size));                     \
    }
