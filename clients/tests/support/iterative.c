#include "support/iterative.h"

#include <string.h>

void *real_on_host(int type, double value)
{
    return scalar_create(type_real(type), false, value);
}

itsv_call itsv_unprepared(const client_matrix *a, int triangle, rocsparse_operation op)
{
    itsv_call call = {.a = a, .triangle = triangle, .op = op, .alpha = 1};
    call.handle = client_handle();
    call.descr = client_descr(a, triangle);
    call.info = client_info();
    call.alpha_address = client_one(a->type);
    call.x = client_random_vectors(a, 1);
    call.y = client_random_vectors(a, 1);
    return call;
}

itsv_call itsv_prepared(const client_matrix *a, int triangle, rocsparse_operation op)
{
    itsv_call call = itsv_unprepared(a, triangle, op);
    const size_t bytes = itsv_buffer_size(&call);
    if (bytes > 0) {
        call.buffer = (char *)device_alloc(bytes + 1) + 1;
        device_scramble(call.buffer, bytes);
    }
    EXPECT_SUCCESS(itsv_analyse(&call, REUSE));
    return call;
}

size_t itsv_buffer_size(const itsv_call *call)
{
    const client_matrix *a = call->a;
    size_t bytes = 1;
    EXPECT_SUCCESS(TYPED(a->type, csritsv_buffer_size, call->handle, call->op, a->rows, a->entries,
                         call->descr, CSR_OF(a), call->info, &bytes));
    return bytes;
}

rocsparse_status itsv_analyse(const itsv_call *call, rocsparse_analysis_policy policy)
{
    const client_matrix *a = call->a;
    return TYPED(a->type, csritsv_analysis, call->handle, call->op, a->rows, a->entries,
                 call->descr, CSR_OF(a), call->info, policy, AUTO, call->buffer);
}

rocsparse_status itsv_solve(const itsv_call *call, int *count, const void *tol, void *history)
{
    return TYPED(call->a->type, csritsv_solve, call->handle, count, tol, history, ITSV_TAIL(call));
}

static number diagonal_of(const itsv_call *call, int row)
{
    if (call->triangle & UNIT) {
        return 1;
    }
    const number stored = call->a->values[pattern_find(&call->a->scalars, row, row)];
    return call->op == CONJUGATE ? conjl(stored) : stored;
}

// alpha x - M y
static number *residual_of(const itsv_call *call, const number *x, const number *y)
{
    const pattern *p = &call->a->scalars;
    number *residual = host_alloc(p->rows, sizeof *residual);
    for (int i = 0; i < p->rows; ++i) {
        residual[i] += call->alpha * x[i] - diagonal_of(call, i) * y[i];
        for (int k = p->row_ptr[i]; k < p->row_ptr[i + 1]; ++k) {
            const int j = p->columns[k];
            const number value = call->a->values[k];
            if (call->triangle & UPPER ? j <= i : j >= i) {
                continue;
            }
            if (call->op == PLAIN) {
                residual[i] -= value * y[j];
            } else {
                residual[j] -= (call->op == CONJUGATE ? conjl(value) : value) * y[i];
            }
        }
    }
    return residual;
}

// A client's values are dominated by their diagonal, so errors do not grow from sweep to sweep.
sweep_results reference_sweeps(const itsv_call *call, int sweeps)
{
    const client_matrix *a = call->a;
    const number *x = download_numbers(a->type, call->x, a->rows);
    const sweep_results results = {
        download_numbers(a->type, call->y, a->rows), host_alloc(sweeps + 1, sizeof(double)),
        sweeps == 0 ? 0 : 16 * sum_error(type_roundoff(a->type), pattern_longest_row(&a->scalars))};
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        const number *residual = residual_of(call, x, results.y);
        for (int i = 0; i < a->rows; ++i) {
            results.norms[sweep] = fmax(results.norms[sweep], (double)cabsl(residual[i]));
            results.y[i] += residual[i] / diagonal_of(call, i);
        }
    }
    return results;
}

// The calls block, so this does not wait for the device.
void expect_swept(const itsv_call *call, const sweep_results *expected)
{
    const number *found = download_numbers(call->a->type, call->y, call->a->rows);
    for (int i = 0; i < call->a->rows; ++i) {
        expect_near("y", i, found[i], expected->y[i], expected->bound);
    }
}

#define PREPARATION_OF(call)                                                                       \
    (call)->handle, (call)->alg, (call)->option, (call)->count, (call)->a->rows,                   \
        (call)->a->entries, (call)->a->row_ptr, (call)->a->col_ind,                                \
        (rocsparse_index_base)(call)->a->base, type_datatype((call)->a->type)

itilu0_call itilu0_unprepared(const client_matrix *a, rocsparse_itilu0_alg alg, int option,
                              int limit)
{
    itilu0_call call = {.a = a, .alg = alg, .option = option, .count = limit};
    call.handle = client_handle();
    call.ilu0 = device_alloc(a->entries * type_bytes(a->type));
    EXPECT_SUCCESS(rocsparse_csritilu0_buffer_size(PREPARATION_OF(&call), &call.bytes));
    call.buffer = device_alloc(call.bytes);
    return call;
}

itilu0_call itilu0_prepared(const client_matrix *a, rocsparse_itilu0_alg alg, int option, int limit)
{
    const itilu0_call call = itilu0_unprepared(a, alg, option, limit);
    EXPECT_SUCCESS(itilu0_preprocess(&call));
    return call;
}

rocsparse_status itilu0_preprocess(const itilu0_call *call)
{
    return rocsparse_csritilu0_preprocess(PREPARATION_OF(call), call->bytes, call->buffer);
}

rocsparse_status itilu0_compute(itilu0_call *call)
{
    return TYPED(call->a->type, csritilu0_compute, call->handle, call->alg, call->option,
                 &call->count, 1e-2F, ITILU0_TAIL(call));
}

number *itilu0_history(const itilu0_call *call, bool on_device)
{
    enum { LENGTH = 3 };
    const int real = type_real(call->a->type);
    const size_t bytes = LENGTH * type_bytes(real);
    void *device = device_alloc(bytes);
    void *host = download(device, bytes);
    int steps = -1;
    EXPECT_SUCCESS(TYPED(call->a->type, csritilu0_history, call->handle, call->alg, &steps,
                         on_device ? device : host, call->bytes, call->buffer));
    EXPECT_EQUAL(steps, call->count);
    if (!on_device) {
        upload(device, host, bytes);
    }
    return download_numbers(real, device, LENGTH);
}

void expect_itilu0_factors(const itilu0_call *call)
{
    const client_matrix *a = call->a;
    const number *kept = download_numbers(a->type, a->val, a->entries);
    for (int k = 0; k < a->entries; ++k) {
        expect_near("val", k, kept[k], a->values[k], 0);
    }
    client_matrix factors = *a;
    factors.val = call->ilu0;
    factors.values = host_alloc(a->entries, sizeof(number));
    memcpy(factors.values, a->values, a->entries * sizeof(number));
    expect_factors(&factors, ILU0);
}
