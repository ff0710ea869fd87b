// spsv, spsm, spitsv, sptrsv and sptrsm.
#include "api/iterative/solve.h"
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
    const bt_dense_operand *x;
    const bt_dense_operand *y;
    bool vectors;
    rocsparse_operation trans_a;
    rocsparse_operation trans_x;
    int64_t compute_type;
    dense_names names;
} equation;

static rocsparse_status check_dimensions(const char *caller, const equation *system)
{
    const bool plain = system->trans_x == rocsparse_operation_none;
    const bt_dense_operand *x = system->x;
    const bt_dense_operand *y = system->y;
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
    const bt_dense_operand *y = system->y;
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
                                 const equation *system, bt_call *call)
{
    BT_TRY(bt_check_pointer(caller, "A", system->a));
    BT_TRY(bt_check_pointer(caller, system->names.x, system->x));
    BT_TRY(bt_check_pointer(caller, system->names.y, system->y));
    BT_TRY(bt_spmat_call(caller, system->a, system->compute_type, true, call));
    BT_TRY(bt_check(system->x->data_type == system->compute_type &&
                        system->y->data_type == system->compute_type,
                    rocsparse_status_not_implemented, caller, "a dense operand's data type",
                    "is not the compute type"));
    BT_TRY(check_batches(caller, system));
    call->handle = handle;
    call->plan_kind = bt_solve_plan_kind(call->matrix.upper, system->trans_a);
    call->columns = system->y->cols;
    call->batch = system->y->batch_count;
    return rocsparse_status_success;
}

static rocsparse_status solve(const bt_call *call, const equation *system, bt_solve_mode mode,
                              bt_scalar alpha, void *buffer)
{
    const bt_solve_args args = {
        .conjugate_values = system->trans_a == rocsparse_operation_conjugate_transpose,
        .mode = mode,
        .alpha = alpha,
        .x = bt_dense_view(system->x, system->trans_x != rocsparse_operation_none),
        .conjugate_x = system->trans_x == rocsparse_operation_conjugate_transpose,
        .y = bt_dense_view(system->y, false),
        .scratch = buffer,
    };
    return bt_call_solve(call, args);
}

// The rest of an spsv, spsm or spitsv call. Their stages have the same values.
typedef struct {
    const char *caller;
    rocsparse_handle handle;
    const void *alpha;
    int64_t alg;
    int64_t stage;
    size_t *buffer_size;
    void *buffer;
} direct_arguments;

static rocsparse_status check_direct(const direct_arguments *given, const equation *system)
{
    const char *caller = given->caller;
    BT_TRY(bt_check_handle(caller, given->handle));
    BT_TRY(bt_check_operation(caller, system->vectors ? "trans" : "trans_A", system->trans_a));
    BT_TRY(bt_check_operation(caller, "trans_B", system->trans_x));
    BT_TRY(bt_check_pointer(caller, "alpha", given->alpha));
    BT_TRY(bt_check_datatype(caller, "compute_type", system->compute_type));
    BT_TRY(bt_check_enum(caller, "alg", given->alg, 0, rocsparse_spsv_alg_default));
    return bt_check_enum(caller, "stage", given->stage, rocsparse_spsv_stage_buffer_size,
                         rocsparse_spsv_stage_compute);
}

static rocsparse_status run_direct(const direct_arguments *given, const equation *system)
{
    bt_call call;
    BT_TRY(check_direct(given, system));
    BT_TRY(describe(given->caller, given->handle, system, &call));
    BT_TRY(check_dimensions(given->caller, system));
    if (given->stage == rocsparse_spsv_stage_buffer_size) {
        BT_TRY(bt_check_pointer(given->caller, "buffer_size", given->buffer_size));
        return bt_generic_buffer_size(&call, given->buffer_size);
    }
    BT_TRY(bt_check_array(given->caller, "temp_buffer", given->buffer, !bt_call_is_empty(&call)));
    if (given->stage == rocsparse_spsv_stage_preprocess) {
        return bt_call_analyse(&call, (bt_lenders){call.store, 1});
    }
    const bt_scalar alpha =
        bt_scalar_at(given->alpha, call.matrix.values.type, given->handle->pointer_mode);
    return solve(&call, system, BT_SOLVE_TRIANGLE, alpha, given->buffer);
}

rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans,
                                const void *alpha, rocsparse_const_spmat_descr A,
                                rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spsv_alg alg,
                                rocsparse_spsv_stage stage, size_t *buffer_size, void *temp_buffer)
{
    return run_direct(
        &(direct_arguments){__func__, handle, alpha, alg, stage, buffer_size, temp_buffer},
        &(equation){A,
                    bt_vector_operand(x),
                    bt_vector_operand(y),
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
    return run_direct(
        &(direct_arguments){__func__, handle, alpha, alg, stage, buffer_size, temp_buffer},
        &(equation){A,
                    bt_matrix_operand(B),
                    bt_matrix_operand(C),
                    false,
                    trans_A,
                    trans_B,
                    compute_type,
                    {"B", "C"}});
}

static rocsparse_status check_iterative_operands(const bt_call *call, const equation *system)
{
    const bt_pattern *pattern = &call->matrix.pattern;
    BT_TRY(bt_check(system->a->format == rocsparse_format_csr, rocsparse_status_not_implemented,
                    call->caller, "A", "is not in CSR"));
    BT_TRY(bt_check(pattern->major.wide || !pattern->minor.wide, rocsparse_status_not_implemented,
                    call->caller, "A", "has wider column indices than row pointers"));
    BT_TRY(bt_check(call->batch == 1, rocsparse_status_not_implemented, call->caller, "y",
                    "is a batch"));
    return check_dimensions(call->caller, system);
}

rocsparse_status rocsparse_spitsv(rocsparse_handle handle, rocsparse_int *nmaxiter, const void *tol,
                                  void *history, rocsparse_operation trans, const void *alpha,
                                  rocsparse_spmat_descr A, rocsparse_dnvec_descr x,
                                  rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                  rocsparse_spitsv_alg alg, rocsparse_spitsv_stage stage,
                                  size_t *buffer_size, void *temp_buffer)
{
    const equation system = {.a = A,
                             .x = bt_vector_operand(x),
                             .y = bt_vector_operand(y),
                             .vectors = true,
                             .trans_a = trans,
                             .trans_x = rocsparse_operation_none,
                             .compute_type = compute_type,
                             .names = {"x", "y"}};
    bt_call call;
    BT_TRY(check_direct(
        &(direct_arguments){__func__, handle, alpha, alg, stage, buffer_size, temp_buffer},
        &system));
    BT_NEED(nmaxiter);
    BT_TRY(describe(__func__, handle, &system, &call));
    BT_TRY(check_iterative_operands(&call, &system));
    call.store = A->iterative_store;
    if (stage == rocsparse_spitsv_stage_buffer_size) {
        BT_NEED(buffer_size);
        return bt_iterative_buffer_size(&call, buffer_size);
    }
    BT_TRY(bt_check_array(__func__, "temp_buffer", temp_buffer, call.matrix.pattern.entries));
    if (stage == rocsparse_spitsv_stage_preprocess) {
        return bt_iterative_analyse(&call, rocsparse_analysis_policy_force);
    }
    const bt_iteration iteration = {.nmaxiter = nmaxiter, .tol = tol, .history = history};
    const bt_iterative_operands operands = {trans, alpha, system.x->values,
                                            (void *)system.y->values, temp_buffer};
    return bt_iterative_solve(&call, &iteration, &operands);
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

static rocsparse_status read_alpha(const bt_staged_arguments *given, bt_scalar *alpha)
{
    const int32_t *settings = given->descr->settings;
    const void *address = given->descr->scalars[BT_INPUT_ALPHA].address;
    const bt_input input =
        settings[BT_INPUT_SCALAR_TYPE] == BT_UNSET ? BT_INPUT_COMPUTE_TYPE : BT_INPUT_SCALAR_TYPE;
    bt_type type = BT_FLOAT;
    BT_TRY(bt_type_of_datatype(given->caller, "the input scalar_datatype", settings[input], &type));
    BT_TRY(bt_check_pointer(given->caller, "the input scalar_alpha", address));
    *alpha = bt_scalar_at(address, type, given->handle->pointer_mode);
    return rocsparse_status_success;
}

// A size needs none of these, and may be asked for before they are set.
static rocsparse_status check_inputs(const bt_staged_arguments *given, const equation *system)
{
    BT_TRY(bt_staged_require(given, BT_INPUT_OPERATION_A));
    if (!system->vectors) {
        return bt_staged_require(given, BT_INPUT_OPERATION_X);
    }
    BT_TRY(bt_staged_require(given, BT_INPUT_ALG));
    return bt_staged_require(given, BT_INPUT_SCALAR_TYPE);
}

static rocsparse_status run_staged(const bt_staged_arguments *given, rocsparse_const_spmat_descr a,
                                   const bt_dense_operand *x, const bt_dense_operand *y,
                                   bool vectors)
{
    BT_TRY(bt_staged_check(given));
    const int32_t *settings = given->descr->settings;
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
    bt_call call;
    BT_TRY(describe(given->caller, given->handle, &system, &call));
    if (!given->asks_size) {
        BT_TRY(check_inputs(given, &system));
    }
    if (system.vectors || settings[BT_INPUT_OPERATION_X] != BT_UNSET) {
        BT_TRY(check_dimensions(given->caller, &system));
    }
    const bt_solve_mode mode = mode_of(given->descr);
    if (mode != BT_SOLVE_TRIANGLE) {
        call.matrix.unit_diagonal = false;
    }
    BT_TRY(bt_staged_prepare(given, &call));
    if (!bt_staged_computes(given)) {
        return rocsparse_status_success;
    }
    bt_scalar alpha;
    BT_TRY(read_alpha(given, &alpha));
    return solve(&call, &system, mode, alpha, given->buffer);
}

static const bt_input sptrsv_inputs[] = {
    BT_INPUT_ALG,   BT_INPUT_OPERATION_A, BT_INPUT_SCALAR_TYPE, BT_INPUT_COMPUTE_TYPE,
    BT_INPUT_ALPHA, BT_INPUT_POLICY,      BT_INPUT_SOLVE_MODE,  BT_INPUT_MODIFIER};
static const bt_input sptrsm_inputs[] = {
    BT_INPUT_ALG,          BT_INPUT_OPERATION_A, BT_INPUT_OPERATION_X,
    BT_INPUT_COMPUTE_TYPE, BT_INPUT_SCALAR_TYPE, BT_INPUT_ALPHA,
    BT_INPUT_POLICY,       BT_INPUT_SOLVE_MODE,  BT_INPUT_MODIFIER};

#define DEFINE_CREATE_WITHOUT_HANDLE(function, name)                                               \
    rocsparse_status function(rocsparse_##name##_descr *descr)                                     \
    {                                                                                              \
        return bt_staged_create(__func__, (void *)descr);                                          \
    }

#define DEFINE_DESTROY_WITHOUT_HANDLE(function, name)                                              \
    rocsparse_status function(rocsparse_##name##_descr descr)                                      \
    {                                                                                              \
        return bt_staged_destroy((bt_staged *)descr);                                              \
    }

#define DEFINE_BUFFER_SIZE(function, name, dense, operand_of, input, result, are_vectors)          \
    rocsparse_status function(                                                                     \
        rocsparse_handle handle, rocsparse_##name##_descr descr, rocsparse_const_spmat_descr A,    \
        rocsparse_const_##dense##_descr input, rocsparse_const_##dense##_descr result,             \
        rocsparse_##name##_stage stage, size_t *buffer_size, rocsparse_error *error)               \
    {                                                                                              \
        return bt_return_error(error, run_staged(BT_STAGED_SIZE_ARGUMENTS, A, operand_of(input),   \
                                                 operand_of(result), are_vectors));                \
    }

#define DEFINE_STAGE(function, name, dense, operand_of, input, result, are_vectors)                \
    rocsparse_status function(rocsparse_handle handle, rocsparse_##name##_descr descr,             \
                              rocsparse_const_spmat_descr A,                                       \
                              rocsparse_const_##dense##_descr input,                               \
                              rocsparse_##dense##_descr result, rocsparse_##name##_stage stage,    \
                              size_t buffer_size, void *temp_buffer, rocsparse_error *error)       \
    {                                                                                              \
        return bt_return_error(error, run_staged(BT_STAGED_STAGE_ARGUMENTS, A, operand_of(input),  \
                                                 operand_of(result), are_vectors));                \
    }

#define ROUTINE(inputs)                                                                            \
    {inputs, sizeof(inputs) / sizeof(bt_input), rocsparse_status_invalid_size, BT_OUTPUT_ZERO_PIVOT}

static const bt_staged_routine sptrsv_routine = ROUTINE(sptrsv_inputs);
BT_DEFINE_DESCR_CREATE(rocsparse_sptrsv_descr_create, sptrsv)
BT_DEFINE_DESCR_DESTROY(rocsparse_sptrsv_descr_destroy, sptrsv)
BT_DEFINE_SET_INPUT(rocsparse_sptrsv_set_input, sptrsv)
BT_DEFINE_GET_OUTPUT(rocsparse_sptrsv_get_output, sptrsv)
DEFINE_CREATE_WITHOUT_HANDLE(rocsparse_create_sptrsv_descr, sptrsv)
DEFINE_DESTROY_WITHOUT_HANDLE(rocsparse_destroy_sptrsv_descr, sptrsv)
DEFINE_BUFFER_SIZE(rocsparse_sptrsv_buffer_size, sptrsv, dnvec, bt_vector_operand, x, y, true)
DEFINE_STAGE(rocsparse_sptrsv, sptrsv, dnvec, bt_vector_operand, x, y, true)

static const bt_staged_routine sptrsm_routine = ROUTINE(sptrsm_inputs);
BT_DEFINE_DESCR_CREATE(rocsparse_sptrsm_descr_create, sptrsm)
BT_DEFINE_DESCR_DESTROY(rocsparse_sptrsm_descr_destroy, sptrsm)
BT_DEFINE_SET_INPUT(rocsparse_sptrsm_set_input, sptrsm)
BT_DEFINE_GET_OUTPUT(rocsparse_sptrsm_get_output, sptrsm)
DEFINE_CREATE_WITHOUT_HANDLE(rocsparse_create_sptrsm_descr, sptrsm)
DEFINE_DESTROY_WITHOUT_HANDLE(rocsparse_destroy_sptrsm_descr, sptrsm)
DEFINE_BUFFER_SIZE(rocsparse_sptrsm_buffer_size, sptrsm, dnmat, bt_matrix_operand, X, Y, false)
DEFINE_STAGE(rocsparse_sptrsm, sptrsm, dnmat, bt_matrix_operand, X, Y, false)
