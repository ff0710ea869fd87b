// spsv, spsm, sptrsv and sptrsm.
#include "api/generic/dense.h"
#include "api/generic/spmat.h"
#include "api/generic/staged.h"
#include "api/handle.h"

#include <rocsparse/rocsparse.h>

// What a function calls its two dense arguments.
typedef struct {
    const char *x;
    const char *y;
} dense_names;

// op(A) Y = alpha op(X).
typedef struct {
    rocsparse_const_spmat_descr a;
    const bt_array *x;
    const bt_array *y;
    bool vectors;
    rocsparse_operation trans_a;
    rocsparse_operation trans_x;
    int64_t compute_type;
    dense_names names;
} equation;

static rocsparse_status check_dimensions(const char *caller, const equation *system)
{
    const bool plain = system->trans_x == rocsparse_operation_none;
    const bt_array *x = system->x;
    const bt_array *y = system->y;
    int64_t rows = 0;
    const bool overflows = __builtin_mul_overflow(system->a->rows, system->a->block_dim, &rows);
    BT_TRY(bt_check(!overflows && y->rows == rows, rocsparse_status_invalid_size, caller,
                    system->names.y, "has another number of rows than A"));
    return bt_check((plain ? x->rows : x->cols) == rows && (plain ? x->cols : x->rows) == y->cols,
                    rocsparse_status_invalid_size, caller, system->names.x,
                    "has another shape than the solution");
}

// As in rocSPARSE, only a solve for vectors takes an input with instances to spare.
static bool serves_batch(const equation *system, int count, int64_t stride)
{
    const int batch = system->y->batch_count;
    return count == 1 || count == batch || (system->vectors && (count > batch || stride == 0));
}

static rocsparse_status check_batches(const char *caller, const equation *system)
{
    const bt_array *y = system->y;
    BT_TRY(bt_check(serves_batch(system, system->a->batch_count, system->a->batch_stride) &&
                        serves_batch(system, system->x->batch_count, system->x->batch_stride),
                    rocsparse_status_not_implemented, caller, "an input's batch count",
                    "is neither 1 nor the solution's"));
    // A dense matrix's stride was checked when it was set.
    return bt_check(!system->vectors || y->batch_count == 1 || y->batch_stride >= y->rows,
                    rocsparse_status_not_implemented, caller, "the solution's instances",
                    "overlap");
}

static rocsparse_status describe(const char *caller, rocsparse_handle handle,
                                 const equation *system, bt_job *job)
{
    BT_TRY(bt_check_pointer(caller, "A", system->a));
    BT_TRY(bt_check_pointer(caller, system->names.x, system->x));
    BT_TRY(bt_check_pointer(caller, system->names.y, system->y));
    BT_TRY(bt_spmat_job(caller, system->a, system->compute_type, true, job));
    BT_TRY(bt_check(system->x->data_type == system->compute_type &&
                        system->y->data_type == system->compute_type,
                    rocsparse_status_not_implemented, caller, "a dense operand's data type",
                    "is not the compute type"));
    BT_TRY(check_batches(caller, system));
    job->handle = handle;
    job->slot = bt_solve_slot(job->matrix.upper, system->trans_a);
    job->columns = system->y->cols;
    job->batch = system->y->batch_count;
    return rocsparse_status_success;
}

static rocsparse_status solve(const bt_job *job, const equation *system, bt_solve_mode mode,
                              bt_scalar alpha, void *buffer)
{
    const bt_solve_args args = {
        .conjugate_values = system->trans_a == rocsparse_operation_conjugate_transpose,
        .mode = mode,
        .alpha = alpha,
        .x = bt_array_view(system->x, system->trans_x != rocsparse_operation_none),
        .conjugate_x = system->trans_x == rocsparse_operation_conjugate_transpose,
        .y = bt_array_view(system->y, false),
        .scratch = buffer,
    };
    return bt_job_solve(job, args);
}

// The rest of an spsv or spsm call. Their stages have the same values.
typedef struct {
    const char *caller;
    rocsparse_handle handle;
    const void *alpha;
    int64_t alg;
    int64_t stage;
    size_t *buffer_size;
    void *buffer;
} direct_call;

static rocsparse_status check_direct(const direct_call *call, const equation *system)
{
    const char *caller = call->caller;
    BT_TRY(bt_check_handle(caller, call->handle));
    BT_TRY(bt_check_operation(caller, system->vectors ? "trans" : "trans_A", system->trans_a));
    BT_TRY(bt_check_operation(caller, "trans_B", system->trans_x));
    BT_TRY(bt_check_pointer(caller, "alpha", call->alpha));
    BT_TRY(bt_check_datatype(caller, "compute_type", system->compute_type));
    BT_TRY(bt_check_enum(caller, "alg", call->alg, 0, rocsparse_spsv_alg_default));
    return bt_check_enum(caller, "stage", call->stage, rocsparse_spsv_stage_buffer_size,
                         rocsparse_spsv_stage_compute);
}

static rocsparse_status run_direct(const direct_call *call, const equation *system)
{
    bt_job job;
    BT_TRY(check_direct(call, system));
    BT_TRY(describe(call->caller, call->handle, system, &job));
    BT_TRY(check_dimensions(call->caller, system));
    if (call->stage == rocsparse_spsv_stage_buffer_size) {
        BT_TRY(bt_check_pointer(call->caller, "buffer_size", call->buffer_size));
        return bt_generic_buffer_size(&job, call->buffer_size);
    }
    BT_TRY(bt_check_array(call->caller, "temp_buffer", call->buffer, !bt_job_is_empty(&job)));
    if (call->stage == rocsparse_spsv_stage_preprocess) {
        return bt_job_analyse(&job, (bt_lenders){job.store, 1});
    }
    const bt_scalar alpha =
        bt_scalar_at(call->alpha, job.matrix.values.type, call->handle->pointer_mode);
    return solve(&job, system, BT_SOLVE_TRIANGLE, alpha, call->buffer);
}

rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans,
                                const void *alpha, rocsparse_const_spmat_descr A,
                                rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spsv_alg alg,
                                rocsparse_spsv_stage stage, size_t *buffer_size, void *temp_buffer)
{
    return run_direct(&(direct_call){__func__, handle, alpha, alg, stage, buffer_size, temp_buffer},
                      &(equation){A,
                                  bt_vector_array(x),
                                  bt_vector_array(y),
                                  true,
                                  trans,
                                  rocsparse_operation_none,
                                  compute_type,
                                  {"x", "y"}});
}

rocsparse_status rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void *alpha,
                                rocsparse_const_spmat_descr A, rocsparse_const_dnmat_descr B,
                                rocsparse_dnmat_descr C, rocsparse_datatype compute_type,
                                rocsparse_spsm_alg alg, rocsparse_spsm_stage stage,
                                size_t *buffer_size, void *temp_buffer)
{
    return run_direct(&(direct_call){__func__, handle, alpha, alg, stage, buffer_size, temp_buffer},
                      &(equation){A,
                                  bt_matrix_array(B),
                                  bt_matrix_array(C),
                                  false,
                                  trans_A,
                                  trans_B,
                                  compute_type,
                                  {"B", "C"}});
}

static bt_solve_mode mode_of(const bt_staged *descr)
{
    if (descr->settings[BT_INPUT_SOLVE_MODE] == rocsparse_solve_mode_triangular) {
        return BT_SOLVE_TRIANGLE;
    }
    return descr->settings[BT_INPUT_MODIFIER] == rocsparse_diagonal_modifier_absolute
               ? BT_SOLVE_DIAGONAL_MODULUS
               : BT_SOLVE_DIAGONAL;
}

static rocsparse_status read_alpha(const bt_staged_call *call, bt_scalar *alpha)
{
    const int32_t *settings = call->descr->settings;
    const void *address = call->descr->scalars[BT_INPUT_ALPHA].address;
    const bt_input input =
        settings[BT_INPUT_SCALAR_TYPE] == BT_UNSET ? BT_INPUT_COMPUTE_TYPE : BT_INPUT_SCALAR_TYPE;
    bt_type type = BT_FLOAT;
    BT_TRY(bt_type_of_datatype(call->caller, "the input scalar_datatype", settings[input], &type));
    BT_TRY(bt_check_pointer(call->caller, "the input scalar_alpha", address));
    *alpha = bt_scalar_at(address, type, call->handle->pointer_mode);
    return rocsparse_status_success;
}

// A size needs none of these, and may be asked for before they are set.
static rocsparse_status check_inputs(const bt_staged_call *call, const equation *system)
{
    BT_TRY(bt_staged_require(call, BT_INPUT_OPERATION_A));
    if (!system->vectors) {
        return bt_staged_require(call, BT_INPUT_OPERATION_X);
    }
    BT_TRY(bt_staged_require(call, BT_INPUT_ALG));
    return bt_staged_require(call, BT_INPUT_SCALAR_TYPE);
}

static rocsparse_status run_staged(const bt_staged_call *call, rocsparse_const_spmat_descr a,
                                   const bt_array *x, const bt_array *y, bool vectors)
{
    BT_TRY(bt_staged_check(call));
    const int32_t *settings = call->descr->settings;
    const equation system = {
        .a = a,
        .x = x,
        .y = y,
        .vectors = vectors,
        .trans_a = (rocsparse_operation)settings[BT_INPUT_OPERATION_A],
        .trans_x = vectors ? rocsparse_operation_none
                           : (rocsparse_operation)settings[BT_INPUT_OPERATION_X],
        .compute_type = settings[BT_INPUT_COMPUTE_TYPE],
        .names = {vectors ? "x" : "X", vectors ? "y" : "Y"},
    };
    bt_job job;
    BT_TRY(describe(call->caller, call->handle, &system, &job));
    if (!call->asks_size) {
        BT_TRY(check_inputs(call, &system));
    }
    if (system.vectors || settings[BT_INPUT_OPERATION_X] != BT_UNSET) {
        BT_TRY(check_dimensions(call->caller, &system));
    }
    const bt_solve_mode mode = mode_of(call->descr);
    if (mode != BT_SOLVE_TRIANGLE) {
        job.matrix.unit_diagonal = false;
    }
    BT_TRY(bt_staged_prepare(call, &job));
    if (!bt_staged_computes(call)) {
        return rocsparse_status_success;
    }
    bt_scalar alpha;
    BT_TRY(read_alpha(call, &alpha));
    return solve(&job, &system, mode, alpha, call->buffer);
}

static const bt_input sptrsv_inputs[] = {
    BT_INPUT_ALG,   BT_INPUT_OPERATION_A, BT_INPUT_SCALAR_TYPE, BT_INPUT_COMPUTE_TYPE,
    BT_INPUT_ALPHA, BT_INPUT_POLICY,      BT_INPUT_SOLVE_MODE,  BT_INPUT_MODIFIER};
static const bt_input sptrsm_inputs[] = {
    BT_INPUT_ALG,          BT_INPUT_OPERATION_A, BT_INPUT_OPERATION_X,
    BT_INPUT_COMPUTE_TYPE, BT_INPUT_SCALAR_TYPE, BT_INPUT_ALPHA,
    BT_INPUT_POLICY,       BT_INPUT_SOLVE_MODE,  BT_INPUT_MODIFIER};

#define DEFINE_STAGED_SOLVE(name, dense, array_of, input, result, are_vectors)                     \
    static const bt_staged_routine name##_routine = {                                              \
        name##_inputs, sizeof name##_inputs / sizeof(bt_input), rocsparse_status_invalid_size,     \
        BT_OUTPUT_ZERO_PIVOT};                                                                     \
    BT_DEFINE_STAGED(name)                                                                         \
    rocsparse_status rocsparse_create_##name##_descr(rocsparse_##name##_descr *descr)              \
    {                                                                                              \
        return bt_staged_create(__func__, (void *)descr);                                          \
    }                                                                                              \
    rocsparse_status rocsparse_destroy_##name##_descr(rocsparse_##name##_descr descr)              \
    {                                                                                              \
        return bt_staged_destroy((bt_staged *)descr);                                              \
    }                                                                                              \
    rocsparse_status rocsparse_##name##_buffer_size(                                               \
        rocsparse_handle handle, rocsparse_##name##_descr descr, rocsparse_const_spmat_descr A,    \
        rocsparse_const_##dense##_descr input, rocsparse_const_##dense##_descr result,             \
        rocsparse_##name##_stage stage, size_t *buffer_size, rocsparse_error *error)               \
    {                                                                                              \
        return bt_report(error, run_staged(BT_STAGED_SIZE_CALL, A, array_of(input),                \
                                           array_of(result), are_vectors));                        \
    }                                                                                              \
    rocsparse_status rocsparse_##name(                                                             \
        rocsparse_handle handle, rocsparse_##name##_descr descr, rocsparse_const_spmat_descr A,    \
        rocsparse_const_##dense##_descr input, rocsparse_##dense##_descr result,                   \
        rocsparse_##name##_stage stage, size_t buffer_size, void *temp_buffer,                     \
        rocsparse_error *error)                                                                    \
    {                                                                                              \
        return bt_report(error, run_staged(BT_STAGED_RUN_CALL, A, array_of(input),                 \
                                           array_of(result), are_vectors));                        \
    }

DEFINE_STAGED_SOLVE(sptrsv, dnvec, bt_vector_array, x, y, true)
DEFINE_STAGED_SOLVE(sptrsm, dnmat, bt_matrix_array, X, Y, false)
