#include "factors.h"

#include <hip/hip_runtime_api.h>

#if !defined(PETSC_USE_REAL_DOUBLE) && !defined(PETSC_USE_REAL_SINGLE)
#error "Baton needs a PETSc in single or double precision"
#endif

#define CALL_BATON(call)                                                                           \
    do {                                                                                           \
        const rocsparse_status status_ = (call);                                                   \
        PetscCheck(status_ == rocsparse_status_success, PETSC_COMM_SELF, PETSC_ERR_LIB,            \
                   "Baton gave %s; BATON_LOG=1 says why", rocsparse_get_status_name(status_));     \
    } while (0)

#define CALL_HIP(call)                                                                             \
    do {                                                                                           \
        const hipError_t error_ = (call);                                                          \
        PetscCheck(error_ == hipSuccess, PETSC_COMM_SELF, PETSC_ERR_LIB, "Baton's device: %s",     \
                   hipGetErrorString(error_));                                                     \
    } while (0)

// The three staged routines that are used here differ only in their names.
#define SET_INPUT(routine, descr, input, value)                                                    \
    CALL_BATON(rocsparse_##routine##_set_input(                                                    \
        f->handle, descr, rocsparse_##routine##_input_##input, &(value), sizeof(value), NULL))

#define RUN_STAGE(routine, descr, stage, ...)                                                      \
    do {                                                                                           \
        size_t bytes_ = 0;                                                                         \
        CALL_BATON(rocsparse_##routine##_buffer_size(f->handle, descr, f->matrix, __VA_ARGS__,     \
                                                     rocsparse_##routine##_stage_##stage, &bytes_, \
                                                     NULL));                                       \
        PetscCall(reserve_buffer(f, bytes_));                                                      \
        CALL_BATON(rocsparse_##routine(f->handle, descr, f->matrix, __VA_ARGS__,                   \
                                       rocsparse_##routine##_stage_##stage, f->buffer_bytes,       \
                                       f->buffer, NULL));                                          \
    } while (0)

#define ANALYSE_FACTORIZATION(routine)                                                             \
    do {                                                                                           \
        CALL_BATON(rocsparse_##routine##_descr_create(f->handle, &f->routine, NULL));              \
        SET_INPUT(routine, f->routine, analysis_policy, reuse);                                    \
        SET_INPUT(routine, f->routine, compute_datatype, scalar_type);                             \
        RUN_STAGE(routine, f->routine, analysis, f->matrix);                                       \
    } while (0)

#define FACTORIZE(routine, first)                                                                  \
    do {                                                                                           \
        RUN_STAGE(routine, f->routine, compute, f->matrix);                                        \
        CALL_BATON(rocsparse_##routine##_get_output(f->handle, f->routine,                         \
                                                    rocsparse_##routine##_output_singularity,      \
                                                    &(first)->kind, sizeof(first)->kind, NULL));   \
        CALL_BATON(rocsparse_##routine##_get_output(                                               \
            f->handle, f->routine, rocsparse_##routine##_output_singularity_position,              \
            &(first)->block_row, sizeof(first)->block_row, NULL));                                 \
    } while (0)

#ifdef BATON_BACKEND_CPU
static const bool device_is_host = true;
#else
static const bool device_is_host = false;
#endif

#ifdef PETSC_USE_COMPLEX
static const rocsparse_datatype scalar_type =
    sizeof(PetscReal) == sizeof(float) ? rocsparse_datatype_f32_c : rocsparse_datatype_f64_c;
#else
static const rocsparse_datatype scalar_type =
    sizeof(PetscReal) == sizeof(float) ? rocsparse_datatype_f32_r : rocsparse_datatype_f64_r;
#endif
static const rocsparse_indextype index_type =
    sizeof(PetscInt) == sizeof(int32_t) ? rocsparse_indextype_i32 : rocsparse_indextype_i64;
static const rocsparse_analysis_policy reuse = rocsparse_analysis_policy_reuse;

typedef struct {
    rocsparse_fill_mode fill;
    rocsparse_diag_type diagonal;
    rocsparse_operation operation;
    rocsparse_solve_mode mode;
} sweep;

// IC0 runs as L D L^H, like PETSc's ICC: a square root would lose the sign of a negative pivot.
enum { L, U, U_TRANSPOSED, L_TRANSPOSED, D, L_ADJOINT, SWEEPS, END = SWEEPS };
static const sweep sweeps[SWEEPS] = {
    [L] = {rocsparse_fill_mode_lower, rocsparse_diag_type_unit, rocsparse_operation_none,
           rocsparse_solve_mode_triangular},
    [U] = {rocsparse_fill_mode_upper, rocsparse_diag_type_non_unit, rocsparse_operation_none,
           rocsparse_solve_mode_triangular},
    [U_TRANSPOSED] = {rocsparse_fill_mode_upper, rocsparse_diag_type_non_unit,
                      rocsparse_operation_transpose, rocsparse_solve_mode_triangular},
    [L_TRANSPOSED] = {rocsparse_fill_mode_lower, rocsparse_diag_type_unit,
                      rocsparse_operation_transpose, rocsparse_solve_mode_triangular},
    [D] = {rocsparse_fill_mode_lower, rocsparse_diag_type_non_unit, rocsparse_operation_none,
           rocsparse_solve_mode_diagonal},
    [L_ADJOINT] = {rocsparse_fill_mode_lower, rocsparse_diag_type_unit,
                   rocsparse_operation_conjugate_transpose, rocsparse_solve_mode_triangular},
};
static const int lu_sweeps[] = {L, U, END};
static const int transposed_lu_sweeps[] = {U_TRANSPOSED, L_TRANSPOSED, END};
static const int ldl_sweeps[] = {L, D, L_ADJOINT, END};

struct factors {
    rocsparse_handle handle;
    size_t rows, value_count;
    void *row_ptr, *col_ind, *values, *vector, *buffer; // on the device
    size_t buffer_bytes;
    rocsparse_spmat_descr matrix; // one for all sweeps, so that they share analyses
    rocsparse_dnvec_descr x, y;
    rocsparse_spilu0_descr spilu0; // one of these two is NULL
    rocsparse_spildlt0_descr spildlt0;
    rocsparse_sptrsv_descr solves[SWEEPS];
    bool analysed[SWEEPS];
};

static PetscErrorCode reserve_buffer(factors *f, size_t bytes)
{
    PetscFunctionBegin;
    if (bytes > f->buffer_bytes) {
        CALL_HIP(hipFree(f->buffer));
        f->buffer = NULL;
        f->buffer_bytes = 0;
        CALL_HIP(hipMalloc(&f->buffer, bytes));
        f->buffer_bytes = bytes;
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode upload_indices(void **device, const PetscInt *host, PetscInt count)
{
    const size_t bytes = (size_t)count * sizeof *host;
    PetscFunctionBegin;
    CALL_HIP(hipMalloc(device, bytes));
    CALL_HIP(hipMemcpy(*device, host, bytes, hipMemcpyHostToDevice));
    PetscFunctionReturn(0);
}

static PetscErrorCode describe(factors *f, const local_matrix *local)
{
    const PetscInt rows = local->block_rows;
    const bool lower = local->mirrored;
    PetscFunctionBegin;
    f->rows = (size_t)rows * (size_t)local->block_dim;
    f->value_count = (size_t)local->blocks * (size_t)local->block_dim * (size_t)local->block_dim;
    PetscCall(upload_indices(&f->row_ptr, lower ? local->lower_row_ptr : local->row_ptr, rows + 1));
    PetscCall(
        upload_indices(&f->col_ind, lower ? local->lower_col_ind : local->col_ind, local->blocks));
    CALL_HIP(hipMalloc(&f->values, f->value_count * sizeof(PetscScalar)));
    CALL_HIP(hipMalloc(&f->vector, f->rows * sizeof(PetscScalar)));
    if (local->block_dim == 1) {
        CALL_BATON(rocsparse_create_csr_descr(&f->matrix, rows, rows, local->blocks, f->row_ptr,
                                              f->col_ind, f->values, index_type, index_type,
                                              rocsparse_index_base_zero, scalar_type));
    } else {
        CALL_BATON(rocsparse_create_bsr_descr(
            &f->matrix, rows, rows, local->blocks,
            lower ? rocsparse_direction_row : rocsparse_direction_column, local->block_dim,
            f->row_ptr, f->col_ind, f->values, index_type, index_type, rocsparse_index_base_zero,
            scalar_type));
    }
    CALL_BATON(rocsparse_create_dnvec_descr(&f->x, (int64_t)f->rows, f->vector, scalar_type));
    CALL_BATON(rocsparse_create_dnvec_descr(&f->y, (int64_t)f->rows, f->vector, scalar_type));
    PetscFunctionReturn(0);
}

// Points the matrix at the sweep's triangle, and analyses that if it is the first time.
static PetscErrorCode select_sweep(factors *f, int which)
{
    static const PetscScalar one = 1;
    const rocsparse_sptrsv_alg algorithm = rocsparse_sptrsv_alg_default;
    const sweep *s = &sweeps[which];
    PetscFunctionBegin;
    CALL_BATON(rocsparse_spmat_set_attribute(f->matrix, rocsparse_spmat_fill_mode, &s->fill,
                                             sizeof s->fill));
    CALL_BATON(rocsparse_spmat_set_attribute(f->matrix, rocsparse_spmat_diag_type, &s->diagonal,
                                             sizeof s->diagonal));
    if (f->analysed[which]) {
        PetscFunctionReturn(0);
    }
    if (f->solves[which] == NULL) {
        CALL_BATON(rocsparse_create_sptrsv_descr(&f->solves[which]));
    }
    rocsparse_sptrsv_descr solve = f->solves[which];
    SET_INPUT(sptrsv, solve, alg, algorithm);
    SET_INPUT(sptrsv, solve, operation, s->operation);
    SET_INPUT(sptrsv, solve, solve_mode, s->mode);
    SET_INPUT(sptrsv, solve, scalar_datatype, scalar_type);
    SET_INPUT(sptrsv, solve, compute_datatype, scalar_type);
    SET_INPUT(sptrsv, solve, analysis_policy, reuse);
    CALL_BATON(rocsparse_sptrsv_set_input(f->handle, solve, rocsparse_sptrsv_input_scalar_alpha,
                                          &one, sizeof(void *), NULL));
    RUN_STAGE(sptrsv, solve, analysis, f->x, f->y);
    f->analysed[which] = true;
    PetscFunctionReturn(0);
}

static const int *sweeps_of(const factors *f, bool transposed)
{
    if (f->spildlt0 != NULL) {
        return ldl_sweeps;
    }
    return transposed ? transposed_lu_sweeps : lu_sweeps;
}

PetscErrorCode factors_create(const local_matrix *local, factors **created)
{
    PetscFunctionBegin;
    PetscCall(PetscNew(created));
    factors *f = *created;
    CALL_BATON(rocsparse_create_handle(&f->handle));
    PetscCall(describe(f, local));
    if (local->mirrored) {
        ANALYSE_FACTORIZATION(spildlt0);
    } else {
        ANALYSE_FACTORIZATION(spilu0);
    }
    for (const int *which = sweeps_of(f, false); *which != END; which++) {
        PetscCall(select_sweep(f, *which));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode upload_values(factors *f, const local_matrix *local, Mat mat)
{
    PetscScalar *staged = NULL;
    PetscFunctionBegin;
    if (device_is_host) {
        PetscCall(local_matrix_get_values(local, mat, f->values));
        PetscFunctionReturn(0);
    }
    PetscCall(PetscMalloc1(f->value_count, &staged));
    PetscCall(local_matrix_get_values(local, mat, staged));
    const hipError_t copied =
        hipMemcpy(f->values, staged, f->value_count * sizeof *staged, hipMemcpyHostToDevice);
    PetscCall(PetscFree(staged));
    CALL_HIP(copied);
    PetscFunctionReturn(0);
}

PetscErrorCode factors_compute(factors *f, const local_matrix *local, Mat mat, breakdown *first)
{
    PetscFunctionBegin;
    PetscCall(upload_values(f, local, mat));
    if (f->spildlt0 != NULL) {
        FACTORIZE(spildlt0, first);
    } else {
        FACTORIZE(spilu0, first);
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode run_sweeps(factors *f, const int *order, const void *x, void *y)
{
    PetscFunctionBegin;
    if (device_is_host) {
        CALL_BATON(rocsparse_dnvec_set_values(f->x, (void *)x));
        CALL_BATON(rocsparse_dnvec_set_values(f->y, y));
    } else {
        CALL_HIP(hipMemcpy(f->vector, x, f->rows * sizeof(PetscScalar), hipMemcpyHostToDevice));
    }
    for (const int *which = order; *which != END; which++) {
        PetscCall(select_sweep(f, *which));
        RUN_STAGE(sptrsv, f->solves[*which], compute, which == order ? f->x : f->y, f->y);
    }
    if (!device_is_host) {
        CALL_HIP(hipMemcpy(y, f->vector, f->rows * sizeof(PetscScalar), hipMemcpyDeviceToHost));
    }
    PetscFunctionReturn(0);
}

static void conjugate(size_t count, const PetscScalar *from, PetscScalar *to)
{
    for (size_t i = 0; i < count; i++) {
        to[i] = PetscConj(from[i]);
    }
}

PetscErrorCode factors_apply(factors *f, bool transposed, const PetscScalar *x, PetscScalar *y)
{
    // The transpose of a Hermitian matrix is its conjugate.
    const bool conjugated = PetscDefined(USE_COMPLEX) && transposed && f->spildlt0 != NULL;
    PetscFunctionBegin;
    if (conjugated) {
        conjugate(f->rows, x, y);
    }
    PetscCall(run_sweeps(f, sweeps_of(f, transposed), conjugated ? y : x, y));
    if (conjugated) {
        conjugate(f->rows, y, y);
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode destroy_descriptors(const factors *f)
{
    PetscFunctionBegin;
    for (int which = 0; which < SWEEPS; which++) {
        CALL_BATON(rocsparse_destroy_sptrsv_descr(f->solves[which]));
    }
    CALL_BATON(rocsparse_spilu0_descr_destroy(f->handle, f->spilu0, NULL));
    CALL_BATON(rocsparse_spildlt0_descr_destroy(f->handle, f->spildlt0, NULL));
    if (f->x != NULL) {
        CALL_BATON(rocsparse_destroy_dnvec_descr(f->x));
    }
    if (f->y != NULL) {
        CALL_BATON(rocsparse_destroy_dnvec_descr(f->y));
    }
    if (f->matrix != NULL) {
        CALL_BATON(rocsparse_destroy_spmat_descr(f->matrix));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode factors_destroy(factors **destroyed)
{
    const factors *f = *destroyed;
    PetscFunctionBegin;
    if (f != NULL && f->handle != NULL) {
        PetscCall(destroy_descriptors(f));
        void *const arrays[] = {f->row_ptr, f->col_ind, f->values, f->vector, f->buffer};
        for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(arrays); i++) {
            CALL_HIP(hipFree(arrays[i]));
        }
        CALL_BATON(rocsparse_destroy_handle(f->handle));
    }
    PetscCall(PetscFree(*destroyed));
    PetscFunctionReturn(0);
}
