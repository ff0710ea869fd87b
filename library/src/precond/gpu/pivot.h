// A row's own pivot: finishing it, boosting it and recording a bad one.
#pragma once

#include "common/gpu/handoff.h"
#include "precond/gpu/factor_kernels.h"
#include "precond/gpu/near_zero.h"

// A small pivot gets the boost value's size, and keeps its own sign or phase.
template <typename T>
BT_DEVICE T boosted(const bt_factor_work &work, T pivot)
{
    const real_of<T> size = modulus(pivot);
    if (!(size <= header_scalar<double>(work.scratch, BT_BOOST_TOLERANCE))) {
        return pivot;
    }
    const T phase = size == 0 ? number<T>(1) : divide(pivot, make_divisor(number<T>(size)));
    return scale(phase, modulus(header_scalar<T>(work.scratch, BT_BOOST_VALUE)));
}

// What the diagonal holds in the end, from what elimination left of it.
template <typename T>
BT_DEVICE T finish_pivot(const bt_factor_work &work, bt_factor_kind kind, T left)
{
    if (kind == BT_IC0) {
        const real_of<T> size = imaginary_part(left) == 0 ? fabs(real_part(left)) : modulus(left);
        return number<T>(sqrt(size));
    }
    return work.boost ? boosted(work, left) : left;
}

template <typename T>
BT_DEVICE void record_bad_pivot(const bt_factor_work &work, int32_t instance, int32_t row, T left,
                                T pivot)
{
    if (work.kind == BT_ILU0 && work.boost) {
        return;
    }
    if (is_near_zero(work.scratch, work.kind, left)) {
        device_min(&work.pivots[instance].near_zero, (uint32_t)row);
    }
    if (is_zero(pivot)) {
        device_min(&work.pivots[instance].zero, (uint32_t)row);
    }
}
