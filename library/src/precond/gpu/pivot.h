// A row's own pivot: finishing it, boosting it and recording a bad one.
#pragma once

#include "common/gpu/handoff.h"
#include "precond/gpu/call.h"
#include "precond/gpu/near_zero.h"

// A small pivot gets the boost value's size, and keeps its own sign or phase.
template <typename T>
BT_DEVICE T boosted(const bt_factor_call &call, T pivot)
{
    const real_of<T> size = modulus(pivot);
    if (!(size <= header_scalar<double>(call.scratch, BT_BOOST_TOLERANCE))) {
        return pivot;
    }
    const T phase = size == 0 ? number<T>(1) : divide(pivot, make_divisor(number<T>(size)));
    return scale(phase, modulus(header_scalar<T>(call.scratch, BT_BOOST_VALUE)));
}

// What the diagonal holds in the end, from what elimination left of it.
template <typename T>
BT_DEVICE T finish_pivot(const bt_factor_call &call, bt_factor_kind kind, T left)
{
    if (kind == BT_IC0) {
        const real_of<T> size = imaginary_part(left) == 0 ? fabs(real_part(left)) : modulus(left);
        return number<T>(sqrt(size));
    }
    return call.boost ? boosted(call, left) : left;
}

template <typename T>
BT_DEVICE void record_bad_pivot(const bt_factor_call &call, int32_t instance, int32_t row, T left,
                                T pivot)
{
    if (call.kind == BT_ILU0 && call.boost) {
        return;
    }
    if (is_near_zero(call.scratch, call.kind, left)) {
        device_min(&call.records[instance].near_zero, (uint32_t)row);
    }
    if (is_zero(pivot)) {
        device_min(&call.records[instance].zero, (uint32_t)row);
    }
}
