#include "common/cpu/number.h"

bt_scalar bt_scalar_fetch(bt_scalar source)
{
    if (source.device == NULL) {
        return source;
    }
    if (source.type == BT_FLOAT || source.type == BT_FLOAT_COMPLEX) {
        const float *parts = source.device;
        return (bt_scalar){NULL, source.type, parts[0], source.type == BT_FLOAT ? 0 : parts[1]};
    }
    const double *parts = source.device;
    return (bt_scalar){NULL, source.type, parts[0], source.type == BT_DOUBLE ? 0 : parts[1]};
}

static int exponent_of(bt_number a)
{
    const double largest = fmax(fabs(a.re), fabs(a.im));
    return isfinite(largest) && largest != 0 ? ilogb(largest) : 0;
}

static bt_number times_power_of_two(bt_number a, int exponent)
{
    return (bt_number){scalbn(a.re, exponent), scalbn(a.im, exponent)};
}

bt_number bt_number_divide_scaled(bt_number a, bt_number b)
{
    if ((isinf(b.re) || isinf(b.im)) && !isunordered(b.re, b.im)) {
        return (bt_number){a.re * 0, a.im * 0};
    }
    const int above = exponent_of(a);
    const int below = exponent_of(b);
    const bt_number quotient =
        bt_number_divide_unscaled(times_power_of_two(a, -above), times_power_of_two(b, -below));
    return times_power_of_two(quotient, above - below);
}
