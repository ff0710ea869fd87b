// Complex numbers in double precision, which hold a number of any value type.
#pragma once

#include "common/inline.h"
#include "common/view.h"

#include <math.h>

typedef struct {
    double re;
    double im;
} bt_number;

// The same number, read from the device if it is there. An operation does this once, as it starts:
// the number may lie in an array that the operation overwrites.
bt_scalar bt_scalar_fetch(bt_scalar source);

// a / b for operands of any size. A finite number over an infinite one is 0.
bt_number bt_number_divide_scaled(bt_number a, bt_number b);

// Unlike Smith's method, this is exact whenever its products are, so a / a is 1.
BT_INLINE bt_number bt_number_divide_unscaled(bt_number a, bt_number b)
{
    const double square = (b.re * b.re) + (b.im * b.im);
    return (bt_number){((a.re * b.re) + (a.im * b.im)) / square,
                       ((a.im * b.re) - (a.re * b.im)) / square};
}

// Products of two such numbers neither overflow nor lose digits.
BT_INLINE bool bt_number_is_moderate(bt_number a)
{
    const double size = fabs(a.re) + fabs(a.im);
    return size > 0x1p-400 && size < 0x1p400;
}

BT_INLINE bt_number bt_number_divide(bt_number a, bt_number b)
{
    if (bt_number_is_moderate(b) && (bt_number_is_moderate(a) || (a.re == 0 && a.im == 0))) {
        return bt_number_divide_unscaled(a, b);
    }
    return bt_number_divide_scaled(a, b);
}
