#include "common/gpu/wave.h"
#include "solve/gpu/kernels.h"

// The kernels wait for memory, so real vectors too get complex arithmetic.
typedef struct {
    double re;
    double im;
} pair;

BT_DEVICE pair plus(pair a, pair b)
{
    return {a.re + b.re, a.im + b.im};
}

BT_DEVICE pair times(pair a, pair b)
{
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

BT_DEVICE pair conjugate(pair a)
{
    return {a.re, -a.im};
}

// Scaled, so that the denominator's square neither overflows nor vanishes.
BT_DEVICE pair divided(pair a, pair b)
{
    const double scale = larger(larger(b.re, -b.re), larger(b.im, -b.im));
    const pair unit = {b.re / scale, b.im / scale};
    const pair turned = times(a, conjugate(unit));
    const double size = b.re * unit.re + b.im * unit.im;
    return {turned.re / size, turned.im / size};
}

BT_DEVICE bool is_finite(pair a)
{
    return a.re * 0 == 0 && a.im * 0 == 0;
}

BT_DEVICE pair element(const double *vector, int64_t at, bool is_complex)
{
    return is_complex ? pair{vector[2 * at], vector[2 * at + 1]} : pair{vector[at], 0};
}

BT_DEVICE void set_element(double *vector, int64_t at, bool is_complex, pair value)
{
    if (is_complex) {
        vector[2 * at] = value.re;
        vector[2 * at + 1] = value.im;
    } else {
        vector[at] = value.re;
    }
}

// Every thread calls it, and gets the same bits.
BT_DEVICE pair group_sum(pair value)
{
    BT_SHARED(double, wave_sums, 2 * BT_GROUP_SIZE / BT_NARROWEST_WAVE);
    value.re = wave_sum(value.re, 1, wave_size());
    value.im = wave_sum(value.im, 1, wave_size());
    group_barrier(); // the call before has been read
    if (lane_id() == 0) {
        set_element(wave_sums, wave_id(), true, value);
    }
    group_barrier(); // every wave has written
    pair sum = {0, 0};
    for (int wave = 0; wave < waves_per_group(); wave++) {
        sum = plus(sum, element(wave_sums, wave, true));
    }
    return sum;
}

BT_DEVICE pair slot_value(const pass_work &work, int slot)
{
    if (slot == SLOT_ONE) {
        return {1, 0};
    }
    pair sum = {0, 0};
    for (int group = thread_id(); group < work.groups; group += BT_GROUP_SIZE) {
        sum = plus(sum, element(work.partials, slot * MOST_PASS_GROUPS + group, true));
    }
    return group_sum(sum);
}

BT_DEVICE void update_element(const vector_update &u, pair quotient, int64_t at, bool is_complex)
{
    const pair coefficient = times({u.factor[0], u.factor[1]}, quotient);
    const pair base = u.base ? element(u.base, at, is_complex) : pair{0, 0};
    const pair term = times(coefficient, element(u.vector, at, is_complex));
    set_element(u.out, at, is_complex, plus(base, term));
}

BT_KERNEL run_vector_pass(pass_work work)
{
    const vector_pass &pass = work.pass;
    const pair numerator = slot_value(work, pass.numerator);
    const pair quotient = divided(numerator, slot_value(work, pass.denominator));
    const bool updating = is_finite(quotient);
    pair sums[PASS_STEPS] = {};
    BT_FOR_EACH (at, work.length) {
        BT_UNROLL
        for (int k = 0; k < PASS_STEPS; k++) {
            if (updating && pass.updates[k].out) {
                update_element(pass.updates[k], quotient, at, work.is_complex);
            }
        }
        BT_UNROLL
        for (int k = 0; k < PASS_STEPS; k++) {
            if (pass.dots[k].x) {
                const pair x = conjugate(element(pass.dots[k].x, at, work.is_complex));
                sums[k] = plus(sums[k], times(x, element(pass.dots[k].y, at, work.is_complex)));
            }
        }
    }
    BT_UNROLL
    for (int k = 0; k < PASS_STEPS; k++) {
        const pair sum = pass.dots[k].x ? group_sum(sums[k]) : pair{0, 0};
        if (pass.dots[k].x && thread_id() == 0) {
            set_element(work.partials, pass.dots[k].slot * MOST_PASS_GROUPS + group_id(), true,
                        sum);
        }
    }
}

BT_KERNEL add_up_slots(pass_work work)
{
    const pair total = slot_value(work, (int)group_id());
    if (thread_id() == 0) {
        set_element(work.totals, group_id(), true, total);
    }
}

bt_kernel pass_kernel(void)
{
    return BT_KERNEL_OF(run_vector_pass);
}

bt_kernel totals_kernel(void)
{
    return BT_KERNEL_OF(add_up_slots);
}
