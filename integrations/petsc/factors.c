#include "factors.h"

#include "plug_in.h"

#include <stdlib.h>
#include <string.h>

// One factorization's inputs.
typedef struct {
    Mat mat;
    local_values values;
    recipe plan;
    void *stream;
} task;

PetscErrorCode check_baton(int status)
{
    static const PetscErrorCode errors[] = {[BATON_INVALID_INPUT] = PETSC_ERR_ARG_WRONG,
                                            [BATON_BREAKDOWN] = PETSC_ERR_MAT_LU_ZRPVT,
                                            [BATON_OUT_OF_MEMORY] = PETSC_ERR_MEM,
                                            [BATON_NOT_AVAILABLE] = PETSC_ERR_SUP};
    const bool listed = (size_t)status < PETSC_STATIC_ARRAY_LENGTH(errors);
    PetscFunctionBegin;
    PetscCheck(status == BATON_SUCCESS, PETSC_COMM_SELF, listed ? errors[status] : PETSC_ERR_LIB,
               "Baton: %s", baton_last_error());
    PetscFunctionReturn(0);
}

static void drop_object(factors *f)
{
    (void)baton_precond_destroy(f->object);
    f->object = NULL;
    f->info = NULL;
}

PetscErrorCode factors_configure(factors *f, const request *asked, IS order)
{
    PetscFunctionBegin;
    if (!request_equals(asked, &f->asked) || order != f->order) {
        drop_object(f);
    }
    f->asked = *asked;
    PetscCall(PetscObjectReference((PetscObject)order));
    PetscCall(ISDestroy(&f->order));
    f->order = order;
    PetscFunctionReturn(0);
}

static PetscErrorCode fail(factors *f, MatFactorError error, PetscInt block_row, const char *cause)
{
    f->info = NULL;
    f->failure = (breakdown){.error = error, .block_row = block_row};
    return PetscStrncpy(f->failure.cause, cause, sizeof f->failure.cause);
}

// Baton gives a row only in its message, which then starts with it.
static PetscInt row_named_by(const char *cause)
{
    const char *row = strncmp(cause, "block ", strlen("block ")) == 0 ? strchr(cause, 'r') : cause;
    return strncmp(row, "row ", strlen("row ")) == 0
               ? (PetscInt)strtoll(row + strlen("row "), NULL, 10)
               : -1;
}

// As in PETSc, a value that is not finite is no error either: a time stepper can recover from it.
static PetscErrorCode take_outcome(factors *f, const task *t, int status)
{
    PetscFunctionBegin;
    if (status == BATON_SUCCESS) {
        f->failure = (breakdown){0};
        PetscCall(check_baton(baton_precond_get_info(f->object, &f->info, t->stream)));
        PetscFunctionReturn(0);
    }
    const PetscInt row = row_named_by(baton_last_error());
    if (status == BATON_BREAKDOWN) {
        const bool missing = row >= 0 && row < f->pattern.block_rows &&
                             !local_pattern_has_diagonal(&f->pattern, row);
        PetscCall(fail(f, missing ? MAT_FACTOR_STRUCT_ZEROPIVOT : MAT_FACTOR_NUMERIC_ZEROPIVOT, row,
                       baton_last_error()));
    } else {
        PetscCall(fail(f, MAT_FACTOR_OTHER, row, baton_last_error()));
        PetscCall(check_baton(status == BATON_INVALID_INPUT && row >= 0 ? BATON_SUCCESS : status));
    }
    PetscFunctionReturn(0);
}

// NULL for the caller's order.
static PetscErrorCode find_order(const factors *f, Mat mat, IS *order)
{
    const char *name = f->asked.ordering;
    PetscBool natural = PETSC_TRUE;
    PetscInt size = 0;
    PetscFunctionBegin;
    *order = f->order;
    PetscCall(PetscObjectReference((PetscObject)*order));
    if (name[0] != '\0' && strcmp(name, MATORDERINGNATURAL) != 0) {
        IS columns = NULL;
        PetscCall(MatGetOrdering(mat, name, order, &columns));
        PetscCall(request_check_orders(*order, columns));
        PetscCall(ISDestroy(&columns));
    }
    if (*order != NULL) {
        PetscCall(ISIdentity(*order, &natural));
        PetscCall(ISGetLocalSize(*order, &size));
    }
    if (natural) {
        PetscCall(ISDestroy(order));
    }
    PetscCheck(natural || size == f->pattern.block_rows, PETSC_COMM_SELF, PETSC_ERR_ARG_SIZ,
               "Baton needs an ordering with one index for each block row");
    PetscFunctionReturn(0);
}

// Keeps the earlier object if this one fails, so that sound values are again only an update.
static PetscErrorCode create(factors *f, const task *t, const char *last_words)
{
    static const baton_stored triangles[] = {[UNSYMMETRIC] = BATON_WHOLE,
                                             [HERMITIAN] = BATON_HERMITIAN_UPPER,
                                             [SYMMETRIC] = BATON_SYMMETRIC_UPPER,
                                             [EITHER_SYMMETRY] = BATON_WHOLE};
    char words[sizeof t->plan.words + LONGEST_WORDS];
    IS order = NULL;
    const PetscInt *permutation = NULL;
    local_matrix matrix;
    baton_precond *object = NULL;
    PetscFunctionBegin;
    PetscCall(find_order(f, t->mat, &order));
    if (order != NULL) {
        PetscCall(ISGetIndices(order, &permutation));
    }
    PetscCall(PetscSNPrintf(words, sizeof words, "%s %s %s",
                            order == NULL ? "ordering=natural" : "", t->plan.words, last_words));
    PetscCall(PetscInfo(t->mat, "Baton's options: %s\n", words));
    PetscCall(local_matrix_open(&matrix, &f->pattern, t->values, permutation, t->stream));
    matrix.described.stored = triangles[f->assumed];
    PetscCall(PetscLogEventBegin(analysis_event, 0, 0, 0, 0));
    const int status = baton_precond_create(&object, &matrix.described, words, t->stream);
    PetscCall(PetscLogEventEnd(analysis_event, 0, 0, 0, 0));
    f->analyses++;
    if (status == BATON_SUCCESS) {
        drop_object(f);
        f->object = object;
        f->boost = 0;
    }
    PetscCall(local_matrix_close(&matrix));
    if (order != NULL) {
        PetscCall(ISRestoreIndices(order, &permutation));
        PetscCall(ISDestroy(&order));
    }
    PetscCall(take_outcome(f, t, status));
    PetscFunctionReturn(0);
}

static bool broke_down(const factors *f)
{
    return f->failure.error == MAT_FACTOR_NUMERIC_ZEROPIVOT ||
           f->failure.error == MAT_FACTOR_STRUCT_ZEROPIVOT;
}

static bool has_pivot_within(const factors *f, PetscReal tolerance)
{
    return f->info != NULL && f->info->rows > 0 && f->info->smallest_pivot <= tolerance;
}

// Baton's boost is relative to the largest entry, and PETSc's amount is absolute.
static PetscErrorCode replace_zero_pivots(factors *f, const task *t)
{
    Vec maxima = NULL;
    PetscReal largest = 0;
    char words[64];
    PetscFunctionBegin;
    PetscCall(MatCreateVecs(t->mat, NULL, &maxima));
    PetscCall(MatGetRowMaxAbs(t->mat, maxima, NULL));
    PetscCall(VecNorm(maxima, NORM_INFINITY, &largest));
    PetscCall(VecDestroy(&maxima));
    if (largest > 0 && (broke_down(f) || has_pivot_within(f, t->plan.zero_pivot * largest))) {
        PetscCall(
            PetscSNPrintf(words, sizeof words, "boost=%.17e", (double)(t->plan.boost / largest)));
        PetscCall(create(f, t, words));
        f->boost = f->info != NULL ? t->plan.boost : f->boost;
    }
    PetscFunctionReturn(0);
}

// An update keeps what `auto` chose for the first values, so a new object may yet succeed.
static PetscErrorCode factorize(factors *f, const task *t)
{
    PetscFunctionBegin;
    if (f->object != NULL) {
        PetscCall(take_outcome(f, t, baton_precond_update(f->object, t->values.data, t->stream)));
    }
    if (f->info == NULL) {
        PetscCall(create(f, t, ""));
    }
    if (broke_down(f) && t->plan.indefinite_kind != NULL) {
        PetscCall(create(f, t, t->plan.indefinite_kind));
    }
    if (t->plan.boost > 0) {
        if (broke_down(f) || (f->boost == 0 && has_pivot_within(f, t->plan.zero_pivot))) {
            PetscCall(replace_zero_pivots(f, t));
        }
    } else if (t->plan.zero_pivot > 0 && has_pivot_within(f, t->plan.zero_pivot)) {
        PetscCall(fail(f, MAT_FACTOR_NUMERIC_ZEROPIVOT, -1,
                       "a pivot is within -pc_factor_zeropivot of zero"));
    }
    if (t->plan.needs_positive_pivots && f->info != NULL && f->info->negative_pivots > 0) {
        PetscCall(fail(f, MAT_FACTOR_NUMERIC_ZEROPIVOT, -1,
                       "a pivot is negative, and -pc_factor_shift_type positive_definite needs a "
                       "Hermitian matrix with a positive diagonal; try nonzero"));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode factors_compute(factors *f, Mat mat)
{
    task t = {.mat = mat};
    symmetry assumed = UNSYMMETRIC;
    bool changed = false;
    PetscFunctionBegin;
    PetscCall(request_find_symmetry(&f->asked, mat, &assumed));
    PetscCall(request_translate(&f->asked, assumed, &t.plan));
    PetscCall(local_pattern_update(&f->pattern, mat, &changed));
    PetscCall(local_values_get(mat, &t.values));
    PetscCall(device_get_stream(&t.stream));
    if (changed || assumed != f->assumed || t.values.on_host != f->values_on_host) {
        drop_object(f);
    }
    f->assumed = assumed;
    f->values_on_host = t.values.on_host;
    f->factorizations++;
    PetscCall(PetscLogEventBegin(factor_event, 0, 0, 0, 0));
    const PetscErrorCode error = factorize(f, &t);
    PetscCall(PetscLogEventEnd(factor_event, 0, 0, 0, 0));
    PetscCall(error);
    PetscCall(local_values_restore(mat, &t.values));
    PetscFunctionReturn(0);
}

PetscErrorCode factors_view(const factors *f, PetscViewer viewer)
{
    const baton_precond_info *info = f->info;
    const bool cholesky = info != NULL ? strcmp(info->kind, "ilu") != 0 : f->assumed != UNSYMMETRIC;
    PetscFunctionBegin;
    PetscCall(PetscViewerASCIIPrintf(
        viewer, "  Baton %s, %s back end: %s%d; analyses %d, factorizations %d\n", BATON_VERSION,
        baton_precond_backend(), cholesky ? "ic" : "ilu",
        info != NULL ? PetscMax(info->fill, 0) : (int)f->asked.levels, f->analyses,
        f->factorizations));
    if (f->failure.error != MAT_FACTOR_NOERROR) {
        PetscCall(PetscViewerASCIIPrintf(viewer, "  breakdown: %s\n", f->failure.cause));
    }
    if (info == NULL) {
        PetscFunctionReturn(0);
    }
    PetscCall(PetscViewerASCIIPrintf(viewer, "  %s\n", info->summary));
    PetscCall(PetscViewerASCIIPrintf(
        viewer, "  shift %.4g, smallest pivot %.3g, negative pivots %" PetscInt64_FMT "\n",
        info->shift, info->smallest_pivot, (PetscInt64)info->negative_pivots));
    if (f->boost > 0) {
        PetscCall(
            PetscViewerASCIIPrintf(viewer, "  zero pivots replaced by %g\n", (double)f->boost));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode factors_clear(factors *f)
{
    PetscFunctionBegin;
    drop_object(f);
    PetscCall(ISDestroy(&f->order));
    PetscCall(local_pattern_clear(&f->pattern));
    PetscFunctionReturn(0);
}
