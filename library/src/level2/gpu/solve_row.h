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

// Inside a block, rows and columns count in the order of the solve: from the last in an upper
// triangle.
template <int N>
BT_DEVICE unknown inside_block(const bt_solve_work &work, const unknown &block_row, int i)
{
    return {block_row.instance, block_row.row * N + (work.upper ? N - 1 - i : i), block_row.column};
}

// x may be y: only the thread that writes an unknown reads its right-hand side.
template <typename T>
BT_DEVICE T right_hand_side(const bt_solve_work &work, const unknown &at)
{
    if constexpr (constexpr int N = SIDE_OF<T>; N > 1) {
        using Real = real_of<T>;
        BT_RETURN_EACH(right_hand_side<Real>(work, inside_block<N>(work, at, i)));
    } else {
        return conjugate_if(work.conjugate_x, read_own(element<T>(work.x, at)));
    }
}

template <typename T>
BT_DEVICE void write_solution(const bt_solve_work &work, const unknown &at, T value)
{
    if constexpr (constexpr int N = SIDE_OF<T>; N > 1) {
        BT_UNROLL
        for (int i = 0; i < N; i++) {
            write_solution(work, inside_block<N>(work, at, i), value.at[i]);
        }
    } else {
        write_own(element<T>(work.y, at), value);
    }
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

// The scalar or block at a position, for unknowns of type T.
template <typename T>
BT_DEVICE entry_of<T> matrix_entry(const bt_solve_work &work, int64_t instance, int64_t position)
{
    if constexpr (constexpr int N = SIDE_OF<T>; N > 1) {
        const int direction = work.upper ? -1 : 1;
        const real_of<T> *first =
            values_of<real_of<T>>(work, instance) + position * N * N + (work.upper ? N * N - 1 : 0);
        entry_of<T> block;
        BT_UNROLL
        for (int k = 0; k < N * N; k++) {
            const int offset = k % N * work.block.row_stride + k / N * work.block.column_stride;
            block.column[k / N].at[k % N] = first[direction * offset];
        }
        return block;
    } else {
        return matrix_value<T>(work, instance, position);
    }
}

// A unit diagonal leaves a block the rest of its triangle.
template <typename T>
BT_DEVICE bool reads_diagonal(const bt_solve_work &work)
{
    return SIDE_OF<T> > 1 || !work.unit_diagonal;
}

template <typename T>
BT_DEVICE entry_of<T> identity()
{
    if constexpr (SIDE_OF<T> > 1) {
        entry_of<T> block = {};
        BT_UNROLL
        for (int i = 0; i < SIDE_OF<T>; i++) {
            block.column[i].at[i] = 1;
        }
        return block;
    } else {
        return number<T>(1);
    }
}

// Each of these comes before several branches that call `matrix_value`, or `element` in column 0.
template <typename T>
BT_DEVICE void have_values_ready(const bt_solve_work &work, int64_t instance)
{
    have_ready(values_of<scalar_of<T>>(work, instance));
    if (sizeof(scalar_of<T>) > sizeof(real_of<T>)) {
        have_ready((int)work.conjugate_values);
    }
    if (SIDE_OF<T> > 1) {
        have_ready(work.block.row_stride);
        have_ready(work.block.column_stride);
        have_ready((int)work.upper);
    }
}

template <typename T>
BT_DEVICE void have_vector_ready(const bt_dense &vector, int64_t instance)
{
    have_ready(element<scalar_of<T>>(vector, {instance, 0, 0}));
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

template <typename Real, int N>
BT_DEVICE matrix_of<Real, N> nonzero_diagonal(const bt_solve_work &work, int64_t instance,
                                              int32_t row, matrix_of<Real, N> block)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        Real &pivot = block.column[i].at[i];
        pivot = nonzero_diagonal(work, instance, row, work.unit_diagonal ? 1 : pivot);
    }
    return block;
}
