#include "solve/system.h"

#include "solve/vectors.h"

#include <stdlib.h>
#include <string.h>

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

job factorization_job(preconditioner_kind kind, int block, double boost)
{
    return (job){.kind = recipes[kind].factorization, .a.blocked = block > 0, .boost = boost};
}

static const sparse_matrix *pattern_of(const device_system *s)
{
    return s->a.blocked ? &s->grouped.pattern : s->host;
}

// The vectors' padding starts as zero, and the identity rows keep it so.
static bool allocate_arrays(device_system *s, failure *why)
{
    device_matrix *a = &s->a;
    const size_t pointers = aligned_size(((size_t)a->rows + 1) * sizeof(int));
    const size_t columns = aligned_size((size_t)a->entries * sizeof(int));
    const size_t values = aligned_size(values_bytes(a));
    const size_t vector = aligned_size((size_t)scalar_rows(a) * type_size(a->type));
    a->row_ptr = device_allocate(pointers + columns + 2 * values + 2 * vector, why);
    if (!a->row_ptr) {
        return false;
    }
    a->col_ind = (int *)((char *)a->row_ptr + pointers);
    a->values = (char *)a->col_ind + columns;
    s->factors = (char *)a->values + values;
    s->vectors[0] = (char *)s->factors + values;
    s->vectors[1] = (char *)s->vectors[0] + vector;
    return hip_succeeded(hipMemsetAsync(s->vectors[0], 0, 2 * vector, s->station->device.stream),
                         "clearing", why);
}

// Takes the values from `grouped` for BSR, and from `a` for CSR.
static bool upload_values(device_system *s, void *to, const sparse_matrix *a,
                          const block_matrix *grouped, failure *why)
{
    if (!s->a.blocked && !a->is_complex) {
        return upload_real_parts(s->station, to, a->values, (size_t)s->a.entries, why);
    }
    const void *values = s->a.blocked ? grouped->values : (const void *)a->values;
    return upload_bytes(s->station, to, values, values_bytes(&s->a), why);
}

bool system_upload(device_system *s, failure *why)
{
    device_matrix *a = &s->a;
    *a = (device_matrix){.type = space_type(space_of(s->host)),
                         .block = s->block > 0 ? s->block : 1,
                         .blocked = s->block > 0};
    if (a->blocked && !group_into_blocks(s->host, a->block, a->type, &s->grouped, why)) {
        return FAIL(why, "%s; try a smaller --block", why->text);
    }
    const sparse_matrix *pattern = pattern_of(s);
    a->rows = pattern->rows;
    a->entries = matrix_entries(pattern);
    return allocate_arrays(s, why) &&
           upload_bytes(s->station, a->row_ptr, pattern->row_ptr,
                        ((size_t)a->rows + 1) * sizeof(int), why) &&
           upload_bytes(s->station, a->col_ind, pattern->col_ind, (size_t)a->entries * sizeof(int),
                        why) &&
           upload_values(s, a->values, s->host, &s->grouped, why) &&
           hip_succeeded(hipMemcpyAsync(s->factors, a->values, values_bytes(a),
                                        hipMemcpyDeviceToDevice, s->station->device.stream),
                         "copying", why);
}

static bool open_and_analyse(device_system *s, job work, int policy, void **task, failure *why)
{
    const contender *c = s->library->contender;
    work.a = s->a;
    work.a.values = work.kind == JOB_PRODUCT ? s->a.values : s->factors;
    work.lender = s->factorization;
    return c->open(s->library->state, &work, policy, task, why) && c->analyse(*task, why);
}

bool system_analyse_factorization(device_system *s, failure *why)
{
    return open_and_analyse(s, factorization_job(s->kind, s->block, s->boost),
                            s->library->factor_policy, &s->factorization, why);
}

static bool upload_shifted(device_system *s, double shift, failure *why)
{
    sparse_matrix shifted = *s->host;
    const size_t count = (size_t)matrix_entries(&shifted);
    shifted.values = allocate(count, sizeof(number), why);
    if (!shifted.values) {
        return false;
    }
    memcpy(shifted.values, s->host->values, count * sizeof(number));
    for (int row = 0; row < shifted.rows; row++) {
        const int at = matrix_find(&shifted, row, row);
        if (at >= 0) {
            shifted.values[at] *= 1 + shift;
        }
    }
    block_matrix grouped = {0};
    const bool uploaded =
        (!s->a.blocked || group_into_blocks(&shifted, s->a.block, s->a.type, &grouped, why)) &&
        upload_values(s, s->factors, &shifted, &grouped, why);
    block_matrix_destroy(&grouped);
    free(shifted.values);
    return uploaded;
}

bool system_factorize(device_system *s, double shift, pivot_rows *pivots, failure *why)
{
    const contender *c = s->library->contender;
    return (shift == 0 || upload_shifted(s, shift, why)) && c->run(s->factorization, why) &&
           c->pivots(s->factorization, pivots, why);
}

// A chain of solves goes to and fro between the two vectors, but for its ends.
bool system_analyse_maps(device_system *s, failure *why)
{
    const recipe *r = &recipes[s->kind];
    for (int k = 0; k < r->solve_count; k++) {
        job solve = r->solves[k];
        solve.x = s->vectors[k % 2];
        solve.y = s->vectors[(k + 1) % 2];
        if (!open_and_analyse(s, solve, s->library->solve_policy, &s->solves[k], why)) {
            return false;
        }
    }
    const job product = {.kind = JOB_PRODUCT, .x = s->vectors[0], .y = s->vectors[1]};
    return open_and_analyse(s, product, 0, &s->product, why);
}

void system_destroy(device_system *s)
{
    void *const tasks[] = {s->product, s->solves[2], s->solves[1], s->solves[0], s->factorization};
    for (size_t k = 0; k < sizeof tasks / sizeof *tasks; k++) {
        if (tasks[k]) {
            s->library->contender->close(tasks[k]);
        }
    }
    (void)hipFree(s->a.row_ptr);
    block_matrix_destroy(&s->grouped);
}

bool system_download_factors(const device_system *s, sparse_matrix *factors, failure *why)
{
    *factors = (sparse_matrix){0};
    const block_matrix stored = {*pattern_of(s), allocate(values_bytes(&s->a), 1, why)};
    const bool downloaded =
        stored.values &&
        download_bytes(s->station, stored.values, s->factors, values_bytes(&s->a), why) &&
        ungroup_blocks(&stored, s->a.block, s->a.type, s->host->rows, factors, why);
    free(stored.values);
    return downloaded;
}

bool system_multiply(void *system, double *x, double *y, failure *why)
{
    const device_system *s = system;
    s->library->contender->set_vectors(s->product, x, y);
    return s->library->contender->run(s->product, why);
}

bool system_precondition(void *system, double *x, double *y, failure *why)
{
    const device_system *s = system;
    const contender *c = s->library->contender;
    const int last = recipes[s->kind].solve_count - 1;
    c->set_vectors(s->solves[0], x, s->vectors[1]);
    c->set_vectors(s->solves[last], s->vectors[last % 2], y);
    for (int k = 0; k <= last; k++) {
        if (!c->run(s->solves[k], why)) {
            return false;
        }
    }
    return true;
}
