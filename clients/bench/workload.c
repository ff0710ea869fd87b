#include "bench/workload.h"

#include <baton.h>

bool workload_upload(workload *w, failure *why)
{
    device_matrix *a = &w->a;
    if (!device_matrix_create(a, w->values.pattern, why)) {
        return false;
    }
    const int step = (int)(w->staging.bytes / block_bytes(a));
    for (int begin = 0, end = 0; begin < a->entries; begin = end) {
        end = a->entries - begin > step ? begin + step : a->entries;
        expand_blocks(&w->values, begin, end, a->type, a->column_major, w->staging.data);
        if (!device_upload((char *)a->values + (size_t)begin * block_bytes(a), w->staging.data,
                           (size_t)(end - begin) * block_bytes(a), why)) {
            return false;
        }
    }
    return true;
}

bool workload_analyse(const workload *w, bool upper, operation *op, failure *why)
{
    const job solve = {.kind = JOB_SOLVE, .a = w->a, .upper = upper};
    return operation_open(op, w->device, &solve, why) && operation_analyse(op, why);
}

bool workload_plan(workload *w, bool upper, plan_size *plan, failure *why)
{
    bool known = true;
    plan_size *kept = &w->plans[upper];
    if (kept->levels == 0) {
        operation op;
        known = workload_analyse(w, upper, &op, why) &&
                library_succeeded(baton_get_solve_plan(op.info, rocsparse_operation_none,
                                                       fill_mode_of(upper), &kept->levels,
                                                       &kept->bytes),
                                  "counting levels", why);
        operation_close(&op);
    }
    *plan = *kept;
    return known;
}

bool job_buffer_bytes(const job *work, const workload *w, size_t *bytes, failure *why)
{
    operation op;
    const bool known = operation_open(&op, w->device, work, why);
    *bytes = op.buffer_bytes;
    operation_close(&op);
    return known;
}

static size_t vector_bytes(const job *work)
{
    return (size_t)scalar_rows(&work->a) * (size_t)work->columns * type_size(work->a.type);
}

static bool upload_right_hand_sides(const job *work, const workload *w, failure *why)
{
    const size_t size = type_size(w->a.type);
    const size_t total = vector_bytes(work) / size;
    const size_t step = w->staging.bytes / size;
    for (size_t begin = 0; begin < total; begin += step) {
        const size_t count = total - begin < step ? total - begin : step;
#pragma omp parallel for
        for (size_t k = 0; k < count; k++) {
            store_scalar(w->a.type, w->staging.data, k, right_hand_side(w, begin + k));
        }
        if (!device_upload((char *)work->x + begin * size, w->staging.data, count * size, why)) {
            return false;
        }
    }
    return true;
}

bool job_allocate(job *work, const workload *w, failure *why)
{
    work->a = w->a;
    if (is_factorization(work->kind)) {
        work->a.values = device_allocate(values_bytes(&w->a), why);
        return work->a.values && job_refresh(work, w, false, why);
    }
    work->x = device_allocate(vector_bytes(work), why);
    work->y = work->x ? device_allocate(vector_bytes(work), why) : NULL;
    return work->y && upload_right_hand_sides(work, w, why);
}

void job_release(job *work)
{
    if (is_factorization(work->kind)) {
        (void)hipFree(work->a.values);
    }
    (void)hipFree(work->x);
    (void)hipFree(work->y);
}

static bool queue_copy(const workload *w, void *to, const void *from, size_t bytes, failure *why)
{
    return hip_succeeded(
        hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, w->device->stream), "copying",
        why);
}

bool job_refresh(const job *work, const workload *w, bool in_place, failure *why)
{
    if (is_factorization(work->kind)) {
        return queue_copy(w, work->a.values, w->a.values, values_bytes(&w->a), why);
    }
    return !in_place || queue_copy(w, work->y, work->x, vector_bytes(work), why);
}

bool job_spoil_result(const job *work, const workload *w, failure *why)
{
    return is_factorization(work->kind) ||
           hip_succeeded(hipMemsetAsync(work->y, 0xff, vector_bytes(work), w->device->stream),
                         "clearing the result", why);
}

static double triangle_entries(const sparse_matrix *pattern, bool upper)
{
    int64_t count = 0;
#pragma omp parallel for reduction(+ : count)
    for (int row = 0; row < pattern->rows; row++) {
        const int diagonal = matrix_find(pattern, row, row);
        count +=
            upper ? pattern->row_ptr[row + 1] - diagonal : diagonal + 1 - pattern->row_ptr[row];
    }
    return (double)count;
}

double job_bytes(const job *work, const workload *w)
{
    const double entries =
        work->kind == JOB_ILU0 ? w->a.entries : triangle_entries(w->values.pattern, work->upper);
    const double indices = (entries + w->a.rows + 1) * sizeof(int);
    const double values = entries * (double)block_bytes(&w->a);
    return indices + values +
           (is_factorization(work->kind) ? values : 2 * (double)vector_bytes(work));
}

double plan_bound(const device_matrix *a)
{
    const double indices = ((double)a->entries + a->rows + 1) * sizeof(int);
    return 2 * (indices + (double)values_bytes(a)) + 64.0 * a->rows;
}

double buffer_bound(const job *work)
{
    return (double)values_bytes(&work->a) + (double)vector_bytes(work) + 16.0 * work->a.rows;
}
