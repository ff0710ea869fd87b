// cuSPARSE as the peer: SpSV and SpSM for CSR, the classic routines for the rest.
#define DISABLE_CUSPARSE_DEPRECATED // the factorizations and block solves have no successor

#include "bench/contender.h"

#include <cusparse.h>
#include <limits.h>
#include <stdlib.h>

typedef struct {
    job job;
    cusparseHandle_t handle;
    cusparseSolvePolicy_t policy;
    size_t generic_bytes;
    int classic_bytes;
    void *buffer;

    cusparseSpMatDescr_t matrix;
    cusparseDnVecDescr_t x_vector;
    cusparseDnVecDescr_t y_vector;
    cusparseDnMatDescr_t x_matrix;
    cusparseDnMatDescr_t y_matrix;
    cusparseSpSVDescr_t spsv;
    cusparseSpSMDescr_t spsm;

    cusparseMatDescr_t descr;
    bsrsv2Info_t bsrsv2;
    bsrsm2Info_t bsrsm2;
    csrilu02Info_t csrilu02;
    csric02Info_t csric02;
    bsrilu02Info_t bsrilu02;
    bsric02Info_t bsric02;
} task;

#define TYPED(name, ...)                                                                           \
    CALL_TYPED(a->type, cusparseS##name, cusparseD##name, cusparseC##name, cusparseZ##name,        \
               t->handle, __VA_ARGS__)

// The argument runs that the calls share.
#define CSR t->descr, a->values, a->row_ptr, a->col_ind
#define BSR CSR, a->block
#define SPSV                                                                                       \
    t->handle, transposition(t), one, t->matrix, t->x_vector, t->y_vector, datatypes[a->type],     \
        CUSPARSE_SPSV_ALG_DEFAULT, t->spsv
#define SPSM                                                                                       \
    t->handle, none, none, one, t->matrix, t->x_matrix, t->y_matrix, datatypes[a->type],           \
        CUSPARSE_SPSM_ALG_DEFAULT, t->spsm

static const cusparseOperation_t none = CUSPARSE_OPERATION_NON_TRANSPOSE;
static const cudaDataType datatypes[TYPE_COUNT] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};

static bool succeeded(cusparseStatus_t status, const char *action, failure *why)
{
    if (status == CUSPARSE_STATUS_SUCCESS) {
        return true;
    }
    (void)cudaGetLastError(); // or Baton's next launch would be blamed
    return FAIL(why, "%s: %s", action, cusparseGetErrorName(status));
}

static cusparseDirection_t direction(const device_matrix *a)
{
    return a->column_major ? CUSPARSE_DIRECTION_COLUMN : CUSPARSE_DIRECTION_ROW;
}

static cusparseOperation_t transposition(const task *t)
{
    if (!t->job.adjoint) {
        return none;
    }
    return type_is_complex(t->job.a.type) ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
                                          : CUSPARSE_OPERATION_TRANSPOSE;
}

static cusparseStatus_t call_spsv(task *t, const device_matrix *a, stage now)
{
    const void *one = scalar_constant(a->type, true);
    switch (now) {
    case STAGE_SIZE:
        return cusparseSpSV_bufferSize(SPSV, &t->generic_bytes);
    case STAGE_ANALYSIS:
        return cusparseSpSV_analysis(SPSV, t->buffer);
    default:
        return cusparseSpSV_solve(SPSV);
    }
}

static cusparseStatus_t call_spsm(task *t, const device_matrix *a, stage now)
{
    const void *one = scalar_constant(a->type, true);
    switch (now) {
    case STAGE_SIZE:
        return cusparseSpSM_bufferSize(SPSM, &t->generic_bytes);
    case STAGE_ANALYSIS:
        return cusparseSpSM_analysis(SPSM, t->buffer);
    default:
        return cusparseSpSM_solve(SPSM);
    }
}

static cusparseStatus_t call_bsrsv2(task *t, const device_matrix *a, stage now)
{
    const void *one = scalar_constant(a->type, true);
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsrsv2_bufferSize, direction(a), transposition(t), a->rows, a->entries, BSR,
                     t->bsrsv2, &t->classic_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsrsv2_analysis, direction(a), transposition(t), a->rows, a->entries, BSR,
                     t->bsrsv2, t->policy, t->buffer);
    default:
        return TYPED(bsrsv2_solve, direction(a), transposition(t), a->rows, a->entries, one, BSR,
                     t->bsrsv2, t->job.x, t->job.y, t->policy, t->buffer);
    }
}

static cusparseStatus_t call_bsrsm2(task *t, const device_matrix *a, stage now)
{
    const void *one = scalar_constant(a->type, true);
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsrsm2_bufferSize, direction(a), none, none, a->rows, t->job.columns,
                     a->entries, BSR, t->bsrsm2, &t->classic_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsrsm2_analysis, direction(a), none, none, a->rows, t->job.columns, a->entries,
                     BSR, t->bsrsm2, t->policy, t->buffer);
    default:
        return TYPED(bsrsm2_solve, direction(a), none, none, a->rows, t->job.columns, a->entries,
                     one, BSR, t->bsrsm2, t->job.x, scalar_rows(a), t->job.y, scalar_rows(a),
                     t->policy, t->buffer);
    }
}

static cusparseStatus_t call_csrilu02(task *t, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(csrilu02_bufferSize, a->rows, a->entries, CSR, t->csrilu02, &t->classic_bytes);
    case STAGE_ANALYSIS:
        return TYPED(csrilu02_analysis, a->rows, a->entries, CSR, t->csrilu02, t->policy,
                     t->buffer);
    default:
        return TYPED(csrilu02, a->rows, a->entries, CSR, t->csrilu02, t->policy, t->buffer);
    }
}

static cusparseStatus_t call_csric02(task *t, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(csric02_bufferSize, a->rows, a->entries, CSR, t->csric02, &t->classic_bytes);
    case STAGE_ANALYSIS:
        return TYPED(csric02_analysis, a->rows, a->entries, CSR, t->csric02, t->policy, t->buffer);
    default:
        return TYPED(csric02, a->rows, a->entries, CSR, t->csric02, t->policy, t->buffer);
    }
}

static cusparseStatus_t call_bsrilu02(task *t, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsrilu02_bufferSize, direction(a), a->rows, a->entries, BSR, t->bsrilu02,
                     &t->classic_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsrilu02_analysis, direction(a), a->rows, a->entries, BSR, t->bsrilu02,
                     t->policy, t->buffer);
    default:
        return TYPED(bsrilu02, direction(a), a->rows, a->entries, BSR, t->bsrilu02, t->policy,
                     t->buffer);
    }
}

static cusparseStatus_t call_bsric02(task *t, const device_matrix *a, stage now)
{
    switch (now) {
    case STAGE_SIZE:
        return TYPED(bsric02_bufferSize, direction(a), a->rows, a->entries, BSR, t->bsric02,
                     &t->classic_bytes);
    case STAGE_ANALYSIS:
        return TYPED(bsric02_analysis, direction(a), a->rows, a->entries, BSR, t->bsric02,
                     t->policy, t->buffer);
    default:
        return TYPED(bsric02, direction(a), a->rows, a->entries, BSR, t->bsric02, t->policy,
                     t->buffer);
    }
}

static cusparseStatus_t call(task *t, stage now)
{
    const device_matrix *a = &t->job.a;
    switch (t->job.kind) {
    case JOB_SOLVE:
        return a->blocked ? call_bsrsv2(t, a, now) : call_spsv(t, a, now);
    case JOB_MULTISOLVE:
        return a->blocked ? call_bsrsm2(t, a, now) : call_spsm(t, a, now);
    case JOB_ILU0:
        return a->blocked ? call_bsrilu02(t, a, now) : call_csrilu02(t, a, now);
    default:
        return a->blocked ? call_bsric02(t, a, now) : call_csric02(t, a, now);
    }
}

static bool is_generic(const job *work)
{
    return !work->a.blocked && !is_factorization(work->kind);
}

static cusparseFillMode_t fill_mode(const job *work)
{
    return work->upper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER;
}

static cusparseDiagType_t diagonal_type(const job *work)
{
    return work->unit ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
}

static bool choose_triangle(task *t, const char *action, failure *why)
{
    cusparseFillMode_t fill = fill_mode(&t->job);
    cusparseDiagType_t diagonal = diagonal_type(&t->job);
    return succeeded(
               cusparseSpMatSetAttribute(t->matrix, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill),
               action, why) &&
           succeeded(cusparseSpMatSetAttribute(t->matrix, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal,
                                               sizeof diagonal),
                     action, why);
}

static bool create_generic_descriptors(task *t, failure *why)
{
    const char *action = "creating descriptors";
    const job *work = &t->job;
    const int rows = work->a.rows;
    const cudaDataType type = datatypes[work->a.type];
    if (!succeeded(cusparseCreateCsr(&t->matrix, rows, rows, work->a.entries, work->a.row_ptr,
                                     work->a.col_ind, work->a.values, CUSPARSE_INDEX_32I,
                                     CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type),
                   action, why) ||
        !choose_triangle(t, action, why)) {
        return false;
    }
    if (work->kind != JOB_MULTISOLVE) {
        return succeeded(cusparseCreateDnVec(&t->x_vector, rows, work->x, type), action, why) &&
               succeeded(cusparseCreateDnVec(&t->y_vector, rows, work->y, type), action, why) &&
               succeeded(cusparseSpSV_createDescr(&t->spsv), action, why);
    }
    return succeeded(cusparseCreateDnMat(&t->x_matrix, rows, work->columns, rows, work->x, type,
                                         CUSPARSE_ORDER_COL),
                     action, why) &&
           succeeded(cusparseCreateDnMat(&t->y_matrix, rows, work->columns, rows, work->y, type,
                                         CUSPARSE_ORDER_COL),
                     action, why) &&
           succeeded(cusparseSpSM_createDescr(&t->spsm), action, why);
}

static cusparseStatus_t create_info(task *t)
{
    const bool blocked = t->job.a.blocked;
    switch (t->job.kind) {
    case JOB_SOLVE:
        return cusparseCreateBsrsv2Info(&t->bsrsv2);
    case JOB_MULTISOLVE:
        return cusparseCreateBsrsm2Info(&t->bsrsm2);
    case JOB_ILU0:
        return blocked ? cusparseCreateBsrilu02Info(&t->bsrilu02)
                       : cusparseCreateCsrilu02Info(&t->csrilu02);
    default:
        return blocked ? cusparseCreateBsric02Info(&t->bsric02)
                       : cusparseCreateCsric02Info(&t->csric02);
    }
}

// A new descriptor is general and zero-based.
static bool create_classic_descriptors(task *t, failure *why)
{
    const char *action = "creating descriptors";
    return succeeded(cusparseCreateMatDescr(&t->descr), action, why) &&
           succeeded(cusparseSetMatFillMode(t->descr, fill_mode(&t->job)), action, why) &&
           succeeded(cusparseSetMatDiagType(t->descr, diagonal_type(&t->job)), action, why) &&
           succeeded(create_info(t), action, why);
}

// An offset that overflows inside cuSPARSE would take the device from the rest of the run.
static bool fits_32_bits(const job *work, failure *why)
{
    const device_matrix *a = &work->a;
    const double values = (double)a->entries * a->block * a->block;
    return (values <= INT_MAX && (double)scalar_rows(a) * work->columns <= INT_MAX) ||
           FAIL(why, "not tried: more than 2^31 values in an array");
}

static bool open_task(void *library, const job *work, int policy, void **opened, failure *why)
{
    task *t = fits_32_bits(work, why) ? allocate(1, sizeof(task), why) : NULL;
    *opened = t;
    if (!t) {
        return false;
    }
    t->job = *work;
    t->handle = library;
    t->policy = policy == 0 ? CUSPARSE_SOLVE_POLICY_USE_LEVEL : CUSPARSE_SOLVE_POLICY_NO_LEVEL;
    const bool created =
        is_generic(work) ? create_generic_descriptors(t, why) : create_classic_descriptors(t, why);
    if (!created || !succeeded(call(t, STAGE_SIZE), "buffer size", why)) {
        return false;
    }
    if (t->classic_bytes < 0) {
        return FAIL(why, "buffer size: overflows an int");
    }
    t->buffer = device_allocate(t->generic_bytes + (size_t)t->classic_bytes, why);
    return t->buffer != NULL;
}

static bool analyse(void *opened, failure *why)
{
    return succeeded(call(opened, STAGE_ANALYSIS), "analysis", why);
}

static bool run(void *opened, failure *why)
{
    return succeeded(call(opened, STAGE_RUN), "computation", why);
}

static void set_vectors(void *opened, void *x, void *y)
{
    task *t = opened;
    t->job.x = x;
    t->job.y = y;
    if (t->x_vector) {
        (void)cusparseDnVecSetValues(t->x_vector, x); // fails only without a descriptor
        (void)cusparseDnVecSetValues(t->y_vector, y);
    }
}

// Only the generic solves keep a copy.
static bool take_values(void *opened, failure *why)
{
    task *t = opened;
#if CUSPARSE_VERSION >= 12100
    if (t->spsv) {
        return succeeded(cusparseSpSV_updateMatrix(t->handle, t->spsv, t->job.a.values,
                                                   CUSPARSE_SPSV_UPDATE_GENERAL),
                         "updating the values", why);
    }
#endif
    return !is_generic(&t->job) || analyse(t, why);
}

// cuSPARSE does not promise that its destructors take NULL.
#define DESTROY(destructor, object) ((object) ? (void)destructor(object) : (void)0)

static void close_task(void *opened)
{
    task *t = opened;
    DESTROY(cusparseSpSV_destroyDescr, t->spsv);
    DESTROY(cusparseSpSM_destroyDescr, t->spsm);
    DESTROY(cusparseDestroyDnVec, t->x_vector);
    DESTROY(cusparseDestroyDnVec, t->y_vector);
    DESTROY(cusparseDestroyDnMat, t->x_matrix);
    DESTROY(cusparseDestroyDnMat, t->y_matrix);
    DESTROY(cusparseDestroySpMat, t->matrix);
    DESTROY(cusparseDestroyBsrsv2Info, t->bsrsv2);
    DESTROY(cusparseDestroyBsrsm2Info, t->bsrsm2);
    DESTROY(cusparseDestroyCsrilu02Info, t->csrilu02);
    DESTROY(cusparseDestroyCsric02Info, t->csric02);
    DESTROY(cusparseDestroyBsrilu02Info, t->bsrilu02);
    DESTROY(cusparseDestroyBsric02Info, t->bsric02);
    DESTROY(cusparseDestroyMatDescr, t->descr);
    (void)cudaFree(t->buffer);
    free(t);
}

static void stop(void *library)
{
    (void)cusparseDestroy(library);
}

static void *start(const device *d, failure *why)
{
    cusparseHandle_t handle = NULL;
    if (!succeeded(cusparseCreate(&handle), "creating a cuSPARSE handle", why)) {
        return NULL;
    }
    if (!succeeded(cusparseSetStream(handle, d->stream), "setting cuSPARSE's stream", why)) {
        stop(handle);
        return NULL;
    }
    return handle;
}

static const char *const *policies(const job *work)
{
    static const char *const generic[] = {"default", NULL};
    static const char *const classic[] = {"use-level", "no-level", NULL};
    static const char *const lacking[] = {NULL};
    if (work->kind == JOB_ILDLT0) {
        return lacking;
    }
    return is_generic(work) ? generic : classic;
}

static const contender cusparse = {.name = "cuSPARSE",
                                   .start = start,
                                   .stop = stop,
                                   .policies = policies,
                                   .open = open_task,
                                   .analyse = analyse,
                                   .run = run,
                                   .close = close_task,
                                   .set_vectors = set_vectors,
                                   .take_values = take_values};

const contender *const peer_contender = &cusparse;
