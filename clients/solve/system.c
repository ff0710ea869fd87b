#include "solve/system.h"

#include "solve/blocks.h"
#include "solve/vectors.h"

typedef struct {
    job_kind factorization;
    int solve_count;
    job solves[MOST_SOLVES];
} recipe;

static const recipe recipes[] = {
    [PRECONDITIONER_IC0] = {JOB_IC0,
                            2,
                            {{.kind = JOB_SOLVE}, {.kind = JOB_SOLVE, .adjoint = true}}},
    [PRECONDITIONER_ILU0] =
        {JOB_ILU0, 2, {{.kind = JOB_SOLVE, .unit = true}, {.kind = JOB_SOLVE, .upper = true}}},
    [PRECONDITIONER_ILDLT0] = {JOB_ILDLT0,
                               3,
                               {{.kind = JOB_SOLVE, .unit = true},
                                {.kind = JOB_DIAGONAL_SOLVE},
                                {.kind = JOB_SOLVE, .unit = true, .adjoint = true}}},
};

static bool upload_matrix(device_system *s, const sparse_matrix *a, failure *why)
{
    block_matrix grouped;
    if (group_into_blocks(a, s->a.block, s->a.type, &grouped, why) &&
        device_matrix_create(&s->a, &grouped.pattern, why)) {
        s->factors = device_allocate(values_bytes(&s->a), why);
    }
    const bool uploaded = s->factors &&
                          device_upload(s->a.values, grouped.values, values_bytes(&s->a), why) &&
                          device_upload(s->factors, grouped.values, values_bytes(&s->a), why);
    block_matrix_destroy(&grouped);
    return uploaded;
}

// The padding starts as zero, and the identity rows keep it so.
static bool allocate_vectors(device_system *s, failure *why)
{
    const size_t bytes = (size_t)scalar_rows(&s->a) * type_size(s->a.type);
    for (int k = 0; k < 2; k++) {
        s->vectors[k] = device_allocate(bytes, why);
        if (!s->vectors[k] || !hip_succeeded(hipMemset(s->vectors[k], 0, bytes), "clearing", why)) {
            return false;
        }
    }
    return true;
}

// A chain of operations starts in the first vector, and goes to and fro between the two.
static bool open_operations(device_system *s, const recipe *r, failure *why)
{
    const job product = {.kind = JOB_PRODUCT, .a = s->a, .x = s->vectors[0], .y = s->vectors[1]};
    job factorization = {.kind = r->factorization, .a = s->a};
    factorization.a.values = s->factors;
    bool opened = operation_open(&s->product, s->device, &product, NULL, why) &&
                  operation_open(&s->factorization, s->device, &factorization, NULL, why);
    for (int k = 0; k < r->solve_count && opened; k++) {
        job solve = r->solves[k];
        solve.a = factorization.a;
        solve.x = s->vectors[k % 2];
        solve.y = s->vectors[(k + 1) % 2];
        opened =
            operation_open(&s->solves[s->solve_count++], s->device, &solve, &s->factorization, why);
    }
    return opened;
}

static bool analyse(device_system *s, failure *why)
{
    bool analysed = operation_analyse(&s->factorization, why);
    for (int k = 0; k < s->solve_count && analysed; k++) {
        analysed = operation_analyse(&s->solves[k], why);
    }
    return analysed;
}

static bool factorize(device_system *s, const sparse_matrix *a, failure *why)
{
    int64_t row = -1;
    if (!operation_run(&s->factorization, why) || !device_wait(s->device, why) ||
        !operation_zero_pivot(&s->factorization, &row, why)) {
        return false;
    }
    if (row < 0) {
        return true;
    }
    if (s->a.block > 1) {
        return FAIL(why, "zero pivot in block row %d, which starts at row %d", (int)row + 1,
                    (int)row * s->a.block + 1);
    }
    const int at = matrix_find(a, (int)row, (int)row);
    const char *cause = at < 0               ? "the row has no diagonal entry"
                        : a->values[at] == 0 ? "the diagonal entry is zero"
                                             : "elimination cancels the diagonal entry";
    return FAIL(why, "zero pivot in row %d: %s", (int)row + 1, cause);
}

bool system_create(device_system *s, const sparse_matrix *a, preconditioner_kind kind, int block,
                   failure *why)
{
    s->a = (device_matrix){
        .type = space_type(space_of(a)), .block = block > 0 ? block : 1, .blocked = block > 0};
    s->host_vector_bytes = space_doubles(space_of(a)) * sizeof(double);
    bool created = upload_matrix(s, a, why) && allocate_vectors(s, why) &&
                   open_operations(s, &recipes[kind], why);
    lap(s->watch, PHASE_SET_UP);
    created = created && analyse(s, why);
    lap(s->watch, PHASE_ANALYSIS);
    created = created && factorize(s, a, why);
    lap(s->watch, PHASE_FACTORIZATION);
    return created;
}

void system_destroy(device_system *s)
{
    for (int k = 0; k < s->solve_count; k++) {
        operation_close(&s->solves[k]);
    }
    operation_close(&s->factorization);
    operation_close(&s->product);
    (void)hipFree(s->vectors[0]);
    (void)hipFree(s->vectors[1]);
    (void)hipFree(s->factors);
    device_matrix_destroy(&s->a);
}

static bool apply_chain(device_system *s, operation *chain, int count, phase spent_in,
                        const double *x, double *y, failure *why)
{
    lap(s->watch, PHASE_HOST_VECTORS);
    bool applied = device_upload(s->vectors[0], x, s->host_vector_bytes, why);
    lap(s->watch, PHASE_COPIES);
    for (int k = 0; k < count; k++) {
        applied = applied && operation_run(&chain[k], why);
    }
    applied = applied && device_wait(s->device, why);
    lap(s->watch, spent_in);
    applied = applied && device_download(y, s->vectors[count % 2], s->host_vector_bytes, why);
    lap(s->watch, PHASE_COPIES);
    return applied;
}

bool system_multiply(void *system, const double *x, double *y, failure *why)
{
    device_system *s = system;
    return apply_chain(s, &s->product, 1, PHASE_PRODUCTS, x, y, why);
}

bool system_precondition(void *system, const double *x, double *y, failure *why)
{
    device_system *s = system;
    return apply_chain(s, s->solves, s->solve_count, PHASE_SOLVES, x, y, why);
}
