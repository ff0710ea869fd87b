// Plain loops over rows or entries are steps. Each is one function of an item's number, written
// once in the C that both a kernel and the host can compile. Items must not depend on each other.
#pragma once

#include "common/view.h"

#include <math.h>
#include <string.h>

#ifdef __cplusplus

#include "common/gpu/wave.h"

#define BT_STEP BT_DEVICE

BT_STEP uint32_t least_so_far(const uint32_t *least)
{
    return load_hint(least);
}

BT_STEP void keep_least(uint32_t *least, uint32_t value)
{
    device_min(least, value);
}

BT_STEP void add_to(uint64_t *sum, uint64_t value)
{
    device_add(sum, value);
}

BT_STEP void keep_largest(uint64_t *largest, uint64_t value)
{
    if (value > *largest) { // which only grows, so a stale one costs no more than the atomic
        device_max(largest, value);
    }
}

#else

#define BT_STEP BT_INLINE

BT_STEP uint32_t least_so_far(const uint32_t *least)
{
    return __atomic_load_n(least, __ATOMIC_RELAXED);
}

BT_STEP void keep_least(uint32_t *least, uint32_t value)
{
    uint32_t seen = least_so_far(least);
    while (value < seen && !__atomic_compare_exchange_n(least, &seen, value, true, __ATOMIC_RELAXED,
                                                        __ATOMIC_RELAXED)) {
    }
}

BT_STEP void add_to(uint64_t *sum, uint64_t value)
{
    __atomic_fetch_add(sum, value, __ATOMIC_RELAXED);
}

BT_STEP void keep_largest(uint64_t *largest, uint64_t value)
{
    uint64_t seen = __atomic_load_n(largest, __ATOMIC_RELAXED);
    while (value > seen && !__atomic_compare_exchange_n(largest, &seen, value, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

BT_STEP int64_t index_at(bt_indices indices, int64_t position)
{
    return bt_index_at(indices, position);
}

#endif

// Most items find that another has been there first, and a load is far cheaper than an atomic.
BT_STEP void note_least(uint32_t *least, bool found, int64_t value)
{
    if (found && (uint32_t)value < least_so_far(least)) {
        keep_least(least, (uint32_t)value);
    }
}

// The position of `column` among the sorted ones in [first, end), or -1.
BT_STEP int32_t search_columns(const int32_t *columns, int32_t first, int32_t end, int32_t column)
{
    while (first < end) {
        const int32_t middle = first + (end - first) / 2;
        if (columns[middle] == column) {
            return middle;
        }
        first = columns[middle] < column ? middle + 1 : first;
        end = columns[middle] < column ? end : middle;
    }
    return -1;
}

// Steps wait for memory, so one body in double complex serves every type.
typedef struct {
    double re;
    double im;
} any_value;

BT_STEP any_value load_any(const void *values, bt_type type, int64_t index)
{
    any_value value = {0, 0};
    if (type == BT_DOUBLE) {
        value.re = ((const double *)values)[index];
    } else if (type == BT_FLOAT) {
        value.re = ((const float *)values)[index];
    } else if (type == BT_DOUBLE_COMPLEX) {
        value.re = ((const double *)values)[2 * index];
        value.im = ((const double *)values)[2 * index + 1];
    } else {
        value.re = ((const float *)values)[2 * index];
        value.im = ((const float *)values)[2 * index + 1];
    }
    return value;
}

BT_STEP void store_any(void *values, bt_type type, int64_t index, any_value value)
{
    if (type == BT_DOUBLE) {
        ((double *)values)[index] = value.re;
    } else if (type == BT_FLOAT) {
        ((float *)values)[index] = (float)value.re;
    } else if (type == BT_DOUBLE_COMPLEX) {
        ((double *)values)[2 * index] = value.re;
        ((double *)values)[2 * index + 1] = value.im;
    } else {
        ((float *)values)[2 * index] = (float)value.re;
        ((float *)values)[2 * index + 1] = (float)value.im;
    }
}

BT_STEP any_value scaled_any(any_value value, double factor)
{
    value.re *= factor;
    value.im *= factor;
    return value;
}

BT_STEP any_value difference_of_any(any_value a, any_value b)
{
    a.re -= b.re;
    a.im -= b.im;
    return a;
}

// Here and in the quotient, real operands stay real, also beside an infinity.
BT_STEP any_value product_of_any(any_value a, any_value b)
{
    any_value product = {a.re * b.re, 0};
    if (a.im != 0 || b.im != 0) {
        product.re -= a.im * b.im;
        product.im = a.re * b.im + a.im * b.re;
    }
    return product;
}

BT_STEP any_value quotient_of_any(any_value a, any_value b)
{
    if (b.im != 0) { // made real without squaring it, which could overflow
        const double unit = fmax(fabs(b.re), fabs(b.im));
        const any_value turn = {b.re / unit / 2, -b.im / unit / 2};
        a = product_of_any(a, turn);
        b = product_of_any(b, turn);
    }
    a.re /= b.re;
    a.im = a.im != 0 ? a.im / b.re : 0;
    return a;
}

BT_STEP bool is_finite_any(any_value value)
{
    return fabs(value.re) < INFINITY && fabs(value.im) < INFINITY;
}

BT_STEP double modulus_of_any(any_value value)
{
    const double unit = fmax(fabs(value.re), fabs(value.im));
    if (value.im == 0 || !(unit < INFINITY)) {
        return fabs(value.re) + fabs(value.im);
    }
    const double ratio = fmin(fabs(value.re), fabs(value.im)) / unit;
    return unit * sqrt(1 + ratio * ratio);
}

// A maximum norm, in a word that starts as zero and is read as a double. Without their signs,
// doubles are in the same order as their bits, with the NaNs on top.
BT_STEP void note_modulus(uint64_t *norm, any_value value)
{
    const double modulus = modulus_of_any(value);
    uint64_t bits = 0;
    memcpy(&bits, &modulus, sizeof bits);
    keep_largest(norm, bits << 1 >> 1);
}
