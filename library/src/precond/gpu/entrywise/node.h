// A node of the entrywise algorithm: its terms, and whether its value is an ordinary one.
#pragma once

#include "common/gpu/handoff.h"
#include "precond/gpu/entrywise/launch.h"
#include "runtime/gpu/scratch_header.h"

template <typename T>
BT_DEVICE T value_at(const bt_entrywise_work &work, int32_t position)
{
    return static_cast<const T *>(work.call.values)[position];
}

// What a lane holds of an operand before any node has arrived. An absent term is 0 / 1 * 0.
template <typename T>
BT_DEVICE T constant_of(const bt_entrywise_work &work, int operand, bool is_constant,
                        int32_t position)
{
    if (operand == BT_PIVOT) {
        return number<T>(1);
    }
    return is_constant ? value_at<T>(work, position) : T{};
}

// Rounding leaves a trace in the imaginary part, which a Hermitian pivot lacks.
template <typename T>
BT_DEVICE T as_pivot(bool hermitian, T diagonal)
{
    return choose(hermitian, number<T>(real_part(diagonal)), diagonal);
}

// The number times the pivot's sign if `sign_bit` is the top bit, and unchanged if it is 0.
template <typename Real>
BT_DEVICE Real times_sign(Real value, Real pivot, uint32_t sign_bit)
{
    constexpr int LAST = sizeof(Real) / sizeof(uint32_t) - 1;
    uint32_t words[LAST + 1];
    uint32_t pivot_words[LAST + 1];
    memcpy(words, &value, sizeof value);
    memcpy(pivot_words, &pivot, sizeof pivot);
    words[LAST] ^= pivot_words[LAST] & sign_bit;
    memcpy(&value, words, sizeof value);
    return value;
}

template <typename Real>
BT_DEVICE complex_of<Real> times_sign(complex_of<Real> value, Real pivot, uint32_t sign_bit)
{
    return {times_sign(value.re, pivot, sign_bit), times_sign(value.im, pivot, sign_bit)};
}

// IC0 goes on with the modulus of a negative pivot. Taking that before the division would lengthen
// every level, so the sign goes to the other operand meanwhile.
template <typename T>
BT_DEVICE T subtract_terms(T sum, bt_factor_kind kind, const T (&operands)[BT_OPERANDS_PER_LANE])
{
    const bool hermitian = kind != BT_ILU0;
    const uint32_t sign_bit = (uint32_t)(kind == BT_IC0) << 31;
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i += BT_OPERANDS) {
        const T pivot = as_pivot(hermitian, operands[i + BT_PIVOT]);
        const T right = times_sign(operands[i + BT_RIGHT], real_part(pivot), sign_bit);
        sum = add_product(sum, -divide_by_moderate(operands[i + BT_LEFT], pivot),
                          conjugate_if(hermitian, right));
    }
    return sum;
}

// IC0 squares roots where this algorithm divides, so a pivot that nearly cancels here may be zero
// there.
template <typename T>
BT_DEVICE bool is_ordinary_pivot(const bt_entrywise_work &work, T original, T found)
{
    const real_of<T> noise = (real_of<T>)(sizeof(real_of<T>) == sizeof(float) ? 0x1p-14 : 0x1p-36);
    const T pivot = as_pivot(work.call.kind != BT_ILU0, found);
    const real_of<T> size = largest_part(pivot);
    const bool boosted =
        work.call.boost && size <= header_scalar<double>(work.call.scratch, BT_BOOST_TOLERANCE);
    const bool is_complex = work.call.kind == BT_IC0 && imaginary_part(original) != 0;
    return is_moderate(pivot) && size > noise * largest_part(original) && !boosted && !is_complex;
}

template <typename T>
BT_DEVICE void check_node(const bt_entrywise_work &work, bool is_diagonal, T original, T found)
{
    if (!is_finite(found) || (is_diagonal && !is_ordinary_pivot(work, original, found))) {
        device_min(&work.call.scratch.header->ordinary, 0);
    }
}

template <typename T>
BT_DEVICE channel<T> nodes_of(const bt_entrywise_work &work)
{
    return {static_cast<T *>(work.call.scratch.results), nullptr};
}
