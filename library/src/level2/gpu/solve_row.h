// What every solve kernel does with its own row.
#pragma once

#include "common/gpu/handoff.h"
#include "level2/gpu/solve_kernels.h"
#include "runtime/gpu/scratch_header.h"

// One scalar of the solution.
struct unknown {
    int64_t instance;
    int64_t row;
    int64_t column;
};

template <typename T>
BT_DEVICE T *element(const bt_dense &matrix, const unknown &at)
{
    return static_cast<T *>(matrix.data) + at.instance * matrix.batch_stride +
           at.row * matrix.row_stride + at.column * matrix.column_stride;
}

// x may be y: only the thread that writes an unknown reads its right-hand side.
template <typename T>
BT_DEVICE T right_hand_side(const bt_solve_work &work, const unknown &at)
{
    return conjugate_if(work.conjugate_x, read_own(element<T>(work.x, at)));
}

template <typename T>
BT_DEVICE T &alpha_in_cluster()
{
    BT_SHARED(T, copy, 1);
    return copy[0];
}

// Alpha may lie in y, so it is read, or has been copied, before any row is solved.
template <typename Protocol, typename T>
BT_DEVICE T alpha_of(const bt_solve_work &work)
{
    if constexpr (Protocol::in_cluster) {
        return alpha_in_cluster<T>();
    }
    return work.one_cell ? read_scalar<T>(work.alpha) : header_scalar<T>(work.scratch, BT_ALPHA);
}

// Of one instance, where each row has one result.
template <typename T>
BT_DEVICE channel<T> results_of(const bt_solve_work &work, int64_t instance)
{
    const int64_t first = instance * work.rows;
    return {computed_now(static_cast<T *>(work.scratch.results) + first),
            work.scratch.flags + first};
}

BT_DEVICE int64_t position_in(const bt_solve_work &work, uint64_t entry)
{
    return (int64_t)(entry >> work.layout.slot_bits);
}

BT_DEVICE int64_t slot_in(const bt_solve_work &work, uint64_t entry)
{
    return (int64_t)low_bits(entry, work.layout.slot_bits);
}

template <typename T>
BT_DEVICE const T *values_of(const bt_solve_work &work, int64_t instance)
{
    return static_cast<const T *>(work.values) + instance * work.values_stride;
}

template <typename T>
BT_DEVICE T matrix_value(const bt_solve_work &work, int64_t instance, int64_t index)
{
    return conjugate_if(work.conjugate_values, values_of<T>(work, instance)[index]);
}

// Each of these comes before several branches that call `matrix_value`, or `element` in column 0.
template <typename T>
BT_DEVICE void have_values_ready(const bt_solve_work &work, int64_t instance)
{
    have_ready(values_of<T>(work, instance));
    if (sizeof(T) > sizeof(real_of<T>)) {
        have_ready((int)work.conjugate_values);
    }
}

template <typename T>
BT_DEVICE void have_vector_ready(const bt_dense &vector, int64_t instance)
{
    have_ready(element<T>(vector, {instance, 0, 0}));
    have_ready(vector.row_stride);
}

// What to divide by: a zero on the diagonal is recorded, and counts as 1.
template <typename T>
BT_DEVICE T nonzero_diagonal(const bt_solve_work &work, int64_t instance, int32_t row, T diagonal)
{
    if (is_zero(diagonal)) {
        device_min(&work.records[work.shares_record ? 0 : instance].zero, (uint32_t)row);
        diagonal = number<T>(1);
    }
    return diagonal;
}
