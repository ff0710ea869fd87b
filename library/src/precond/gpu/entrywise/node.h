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

template <typename T>
BT_DEVICE T subtract_terms(T sum, bool hermitian, const T (&operands)[BT_OPERANDS_PER_LANE])
{
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i += BT_OPERANDS) {
        const T multiplier =
            divide_by_moderate(operands[i + BT_LEFT], as_pivot(hermitian, operands[i + BT_PIVOT]));
        sum = add_product(sum, -multiplier, conjugate_if(hermitian, operands[i + BT_RIGHT]));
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
    const bool lacks_root =
        work.call.kind == BT_IC0 && (real_part(pivot) < 0 || imaginary_part(original) != 0);
    return is_moderate(pivot) && size > noise * largest_part(original) && !boosted && !lacks_root;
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
