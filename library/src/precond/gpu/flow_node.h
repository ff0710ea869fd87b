// A node of a factorization's flow: its terms, and whether its value is an ordinary one.
#pragma once

#include "common/gpu/handoff.h"
#include "precond/gpu/flow_kernels.h"

// The operand of a term that a lane does not have.
constexpr int32_t NO_OPERAND = INT32_MIN;

BT_DEVICE bt_term term_at(const bt_flow_work &work, bool present, int64_t index)
{
    return present ? work.flow.terms[index] : bt_term{{NO_OPERAND, NO_OPERAND, NO_OPERAND}};
}

// What a lane holds of an operand before any node has arrived. An absent term is 0 / 1 * 0.
template <typename T>
BT_DEVICE T constant_of(const bt_flow_work &work, const bt_term &term, int k)
{
    const int32_t operand = term.operands[k];
    if (k == BT_PIVOT) {
        return number<T>(1);
    }
    return operand < 0 && operand != NO_OPERAND ? static_cast<const T *>(work.values)[~operand]
                                                : T{};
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

// `place` is the slot's `row`.
template <typename T>
BT_DEVICE T original_of(const bt_flow_work &work, uint32_t place)
{
    return static_cast<const T *>(work.values)[place / 2];
}

// IC0 squares roots where a flow divides, so a pivot that nearly cancels here may be zero there.
template <typename T>
BT_DEVICE bool is_ordinary_pivot(const bt_flow_work &work, T original, T found)
{
    const real_of<T> noise = (real_of<T>)(sizeof(real_of<T>) == sizeof(float) ? 0x1p-14 : 0x1p-36);
    const T pivot = as_pivot(work.kind != BT_ILU0, found);
    const real_of<T> size = largest_part(pivot);
    const bool boosted =
        work.boost && size <= header_scalar<double>(work.scratch, BT_BOOST_TOLERANCE);
    const bool lacks_root =
        work.kind == BT_IC0 && (real_part(pivot) < 0 || imaginary_part(original) != 0);
    return is_moderate(pivot) && size > noise * largest_part(original) && !boosted && !lacks_root;
}

template <typename T>
BT_DEVICE void check_node(const bt_flow_work &work, uint32_t place, T original, T found)
{
    if (!is_finite(found) || (place % 2 != 0 && !is_ordinary_pivot(work, original, found))) {
        device_min(&work.scratch.header->ordinary, 0);
    }
}

template <typename T>
BT_DEVICE channel<T> nodes_of(const bt_flow_work &work)
{
    return {static_cast<T *>(work.scratch.results), nullptr};
}
