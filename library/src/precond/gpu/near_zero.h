// Which pivots count as singular.
#pragma once

#include "precond/factor.h"
#include "runtime/gpu/scratch_header.h"

// `left` is what elimination left of the diagonal, before any root or boost.
template <typename T>
BT_DEVICE bool is_near_zero(const bt_scratch &scratch, bt_factor_kind kind, T left)
{
    const double tolerance = header_scalar<double>(scratch, BT_NEAR_TOLERANCE);
    return kind == BT_IC0 ? imaginary_part(left) == 0 && real_part(left) <= tolerance * tolerance
                          : modulus(left) <= tolerance;
}
