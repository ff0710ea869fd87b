#include "solve/passes.h"

// A share goes piece by piece, so that a pass's later steps find their operands in the cache.
enum { SHARES = 64, PIECE = 1024, WORTH_THREADS = 50000 };

size_t slots_bytes(int count)
{
    return (size_t)count * sizeof(number);
}

static number slot_value(const pass_runner *runner, int slot)
{
    return slot == SLOT_ONE ? 1 : ((const number *)runner->slots)[slot];
}

static void update_range(bool is_complex, const vector_update *u, number quotient, size_t begin,
                         size_t end)
{
    const number coefficient = make_number(u->factor[0], u->factor[1]) * quotient;
    const double re = creal(coefficient);
    const double im = cimag(coefficient);
    double *out = u->out;
    const double *base = u->base;
    const double *v = u->vector;
    if (!is_complex) {
        for (size_t k = begin; k < end; k++) {
            out[k] = (base ? base[k] : 0) + re * v[k];
        }
        return;
    }
    for (size_t k = 2 * begin; k < 2 * end; k += 2) {
        const double term[2] = {re * v[k] - im * v[k + 1], re * v[k + 1] + im * v[k]};
        out[k] = (base ? base[k] : 0) + term[0];
        out[k + 1] = (base ? base[k + 1] : 0) + term[1];
    }
}

static void run_share(vector_space space, const vector_pass *pass, number quotient, size_t share,
                      number sums[PASS_STEPS])
{
    const size_t last = (size_t)space.length * (share + 1) / SHARES;
    for (size_t begin = (size_t)space.length * share / SHARES; begin < last; begin += PIECE) {
        const size_t end = last - begin < PIECE ? last : begin + PIECE;
        for (int k = 0; k < PASS_STEPS; k++) {
            if (pass->updates[k].out && is_finite_number(quotient)) {
                update_range(space.is_complex, &pass->updates[k], quotient, begin, end);
            }
        }
        for (int k = 0; k < PASS_STEPS; k++) {
            const vector_dot *d = &pass->dots[k];
            sums[k] += d->x ? dot_of_range(space.is_complex, d->x, d->y, begin, end) : 0;
        }
    }
}

bool run_pass(const pass_runner *runner, const vector_pass *pass, failure *why)
{
    (void)why;
    const number quotient =
        slot_value(runner, pass->numerator) / slot_value(runner, pass->denominator);
    number sums[SHARES][PASS_STEPS] = {0};
#pragma omp parallel for if (runner->space.length > WORTH_THREADS)
    for (size_t share = 0; share < SHARES; share++) {
        run_share(runner->space, pass, quotient, share, sums[share]);
    }
    for (int k = 0; k < PASS_STEPS; k++) {
        for (int share = 1; share < SHARES; share++) {
            sums[0][k] += sums[share][k];
        }
        if (pass->dots[k].x) {
            ((number *)runner->slots)[pass->dots[k].slot] = sums[0][k];
        }
    }
    return true;
}

bool fetch_sums(const pass_runner *runner, int count, failure *why)
{
    (void)why;
    for (int slot = 0; slot < count; slot++) {
        runner->station->sums[slot] = slot_value(runner, slot);
    }
    return true;
}
