// A small block, and the vector that it multiplies, as numbers. A kernel that is written for
// unknowns of type T and entries of type entry_of<T> then serves blocks too, each in one lane.
#pragma once

#include "common/gpu/number.h"

template <typename Real, int N>
struct vector_of {
    Real at[N];
};

template <typename Real, int N>
struct matrix_of {
    vector_of<Real, N> column[N];
};

template <typename Real, int N>
struct parts_of<vector_of<Real, N>> {
    using type = Real;
};

template <typename T>
struct operands_of {
    using scalar = T;
    using entry = T;
    static constexpr int side = 1;
};
template <typename Real, int N>
struct operands_of<vector_of<Real, N>> {
    using scalar = Real;
    using entry = matrix_of<Real, N>;
    static constexpr int side = N;
};
template <typename T>
using scalar_of = typename operands_of<T>::scalar;
template <typename T>
using entry_of = typename operands_of<T>::entry;
template <typename T>
constexpr int SIDE_OF = operands_of<T>::side;

// Returns the vector whose element i is the expression.
#define BT_RETURN_EACH(expression)                                                                 \
    vector_of<Real, N> each;                                                                       \
    BT_UNROLL                                                                                      \
    for (int i = 0; i < N; i++) {                                                                  \
        each.at[i] = (expression);                                                                 \
    }                                                                                              \
    return each

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> operator+(vector_of<Real, N> a, vector_of<Real, N> b)
{
    BT_RETURN_EACH(a.at[i] + b.at[i]);
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> scale(vector_of<Real, N> a, Real factor)
{
    BT_RETURN_EACH(a.at[i] * factor);
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> operator*(Real factor, vector_of<Real, N> a)
{
    return scale(a, factor);
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> choose(bool first, vector_of<Real, N> a, vector_of<Real, N> b)
{
    BT_RETURN_EACH(choose(first, a.at[i], b.at[i]));
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> wave_read(vector_of<Real, N> a, int lane)
{
    BT_RETURN_EACH(wave_read(a.at[i], lane));
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> computed_now(vector_of<Real, N> a)
{
    BT_RETURN_EACH(computed_now(a.at[i]));
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> add_product(vector_of<Real, N> sum, vector_of<Real, N> a, Real b)
{
    BT_RETURN_EACH(add_product(sum.at[i], a.at[i], b));
}

template <typename Real, int N>
BT_DEVICE matrix_of<Real, N> operator-(matrix_of<Real, N> a)
{
    BT_UNROLL
    for (vector_of<Real, N> &column : a.column) {
        BT_UNROLL
        for (Real &value : column.at) {
            value = -value;
        }
    }
    return a;
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> add_product(vector_of<Real, N> sum, matrix_of<Real, N> a,
                                         vector_of<Real, N> x)
{
    BT_UNROLL
    for (int j = 0; j < N; j++) {
        sum = add_product(sum, a.column[j], x.at[j]);
    }
    return sum;
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> operator*(matrix_of<Real, N> a, vector_of<Real, N> x)
{
    vector_of<Real, N> sum = scale(a.column[0], x.at[0]);
    BT_UNROLL
    for (int j = 1; j < N; j++) {
        sum = add_product(sum, a.column[j], x.at[j]);
    }
    return sum;
}

// --- dividing by a block's lower triangle ---

template <typename T>
BT_DEVICE bool is_singular(T a)
{
    return is_zero(a);
}

template <typename Real, int N>
BT_DEVICE bool is_singular(matrix_of<Real, N> a)
{
    bool has_zero = false;
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        has_zero |= is_zero(a.column[i].at[i]);
    }
    return has_zero;
}

template <typename Real, int N>
struct divisor<matrix_of<Real, N>> {
    matrix_of<Real, N> inverse; // the triangle, in which only the diagonal is inverted
    uint32_t scaled;            // a bit for each row whose diagonal is subnormal
};

template <typename T>
BT_DEVICE uint32_t scaled_rows(const divisor<T> &by)
{
    return by.factor != 1;
}

template <typename Real, int N>
BT_DEVICE uint32_t scaled_rows(const divisor<matrix_of<Real, N>> &by)
{
    return by.scaled;
}

template <typename Real, int N>
BT_DEVICE divisor<matrix_of<Real, N>> make_divisor(matrix_of<Real, N> triangle)
{
    uint32_t scaled = 0;
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        const divisor<Real> pivot = make_divisor(triangle.column[i].at[i]);
        triangle.column[i].at[i] = pivot.inverse;
        scaled |= scaled_rows(pivot) << i;
    }
    return {triangle, scaled};
}

// Of the triangle alone, so that the rest of the block is never loaded.
template <typename Real, int N>
BT_DEVICE matrix_of<Real, N> computed_now(matrix_of<Real, N> triangle)
{
    BT_UNROLL
    for (int j = 0; j < N; j++) {
        BT_UNROLL
        for (int i = j; i < N; i++) {
            triangle.column[j].at[i] = computed_now(triangle.column[j].at[i]);
        }
    }
    return triangle;
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> times_inverse(vector_of<Real, N> x,
                                           const divisor<matrix_of<Real, N>> &by)
{
    BT_UNROLL
    for (int j = 0; j < N; j++) {
        const vector_of<Real, N> &column = by.inverse.column[j];
        x.at[j] = scale(x.at[j], scale_factor<Real>(by.scaled >> j & 1)) * column.at[j];
        BT_UNROLL
        for (int i = j + 1; i < N; i++) {
            x.at[i] = add_product(x.at[i], -column.at[i], x.at[j]);
        }
    }
    return x;
}
