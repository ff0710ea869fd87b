// Arithmetic on the four value types, so that one kernel body serves them all.
#pragma once

#include "common/gpu/wave.h"

#include <float.h>
#include <math.h>

// Aligned only as its parts, like the public complex types.
template <typename Real>
struct complex_of {
    Real re;
    Real im;
};

template <typename T>
struct parts_of {
    using type = T;
};
template <typename Real>
struct parts_of<complex_of<Real>> {
    using type = Real;
};
template <typename T>
using real_of = typename parts_of<T>::type;

// A file named *_typed.hip is compiled once for each type: BT_VALUE is that type, and
// BT_TYPED(name) is `name` with its letter appended.
using value_s = float;
using value_d = double;
using value_c = complex_of<float>;
using value_z = complex_of<double>;
#define BT_PASTE_(a, b) a##_##b
#define BT_PASTE(a, b) BT_PASTE_(a, b)
#define BT_TYPED(name) BT_PASTE(name, BT_TYPE_LETTER)
#define BT_VALUE BT_TYPED(value)

// --- real ---

template <typename Real>
BT_DEVICE Real real_part(Real a)
{
    return a;
}

template <typename Real>
BT_DEVICE Real imaginary_part(Real /*a*/)
{
    return 0;
}

template <typename Real>
BT_DEVICE Real conjugate_if(bool /*conjugate*/, Real a)
{
    return a;
}

template <typename Real>
BT_DEVICE Real modulus(Real a)
{
    return fabs(a);
}

template <typename Real>
BT_DEVICE bool is_zero(Real a)
{
    return a == 0;
}

template <typename Real>
BT_DEVICE bool is_finite(Real a)
{
    return fabs(a) < (Real)INFINITY;
}

template <typename Real>
BT_DEVICE Real scale(Real a, Real factor)
{
    return a * factor;
}

// sum + a b
template <typename Real>
BT_DEVICE Real add_product(Real sum, Real a, Real b)
{
    return fma(a, b, sum);
}

template <typename Real>
BT_DEVICE Real largest_part(Real a)
{
    return fabs(a);
}

template <typename Real>
BT_DEVICE Real reciprocal(Real a)
{
    return 1 / a;
}

template <typename Real>
BT_DEVICE void assign(Real &a, double re, double /*im*/)
{
    a = (Real)re;
}

// --- complex ---

template <typename Real>
BT_DEVICE complex_of<Real> operator+(complex_of<Real> a, complex_of<Real> b)
{
    return {a.re + b.re, a.im + b.im};
}

template <typename Real>
BT_DEVICE complex_of<Real> operator-(complex_of<Real> a)
{
    return {-a.re, -a.im};
}

template <typename Real>
BT_DEVICE complex_of<Real> operator*(complex_of<Real> a, complex_of<Real> b)
{
    return {fma(a.re, b.re, -a.im * b.im), fma(a.re, b.im, a.im * b.re)};
}

template <typename Real>
BT_DEVICE Real real_part(complex_of<Real> a)
{
    return a.re;
}

template <typename Real>
BT_DEVICE Real imaginary_part(complex_of<Real> a)
{
    return a.im;
}

template <typename Real>
BT_DEVICE complex_of<Real> conjugate_if(bool conjugate, complex_of<Real> a)
{
    return {a.re, conjugate ? -a.im : a.im};
}

template <typename Real>
BT_DEVICE Real largest_part(complex_of<Real> a)
{
    return fmax(fabs(a.re), fabs(a.im));
}

template <typename Real>
BT_DEVICE Real modulus(complex_of<Real> a)
{
    const Real unit = largest_part(a);
    if (unit == 0 || !is_finite(unit)) {
        return fabs(a.re) + fabs(a.im);
    }
    const Real ratio = (fabs(a.re) < fabs(a.im) ? a.re : a.im) / unit;
    return isnan(a.re + a.im) ? a.re + a.im : unit * sqrt(fma(ratio, ratio, (Real)1));
}

template <typename Real>
BT_DEVICE bool is_zero(complex_of<Real> a)
{
    return a.re == 0 && a.im == 0;
}

template <typename Real>
BT_DEVICE bool is_finite(complex_of<Real> a)
{
    return is_finite(a.re) && is_finite(a.im);
}

template <typename Real>
BT_DEVICE complex_of<Real> scale(complex_of<Real> a, Real factor)
{
    return {a.re * factor, a.im * factor};
}

template <typename Real>
BT_DEVICE complex_of<Real> add_product(complex_of<Real> sum, complex_of<Real> a, complex_of<Real> b)
{
    return {fma(-a.im, b.im, fma(a.re, b.re, sum.re)), fma(a.im, b.re, fma(a.re, b.im, sum.im))};
}

// Scaled so that the square of the modulus stays in range.
template <typename Real>
BT_DEVICE complex_of<Real> reciprocal(complex_of<Real> a)
{
    const bool single = sizeof(Real) == sizeof(float);
    const Real limit = (Real)(single ? 0x1p60 : 0x1p500);
    const Real step = (Real)(single ? 0x1p70 : 0x1p600);
    const Real size = largest_part(a);
    const Real factor = size > limit ? 1 / step : size < 1 / limit ? step : 1;
    a = scale(a, factor);
    const Real inverse = 1 / fma(a.re, a.re, a.im * a.im);
    const complex_of<Real> scaled = {a.re * inverse, -a.im * inverse};
    return size == (Real)INFINITY ? complex_of<Real>{} : scale(scaled, factor);
}

template <typename Real>
BT_DEVICE void assign(complex_of<Real> &a, double re, double im)
{
    a = {(Real)re, (Real)im};
}

template <typename Real>
BT_DEVICE complex_of<Real> wave_read(complex_of<Real> a, int lane)
{
    return {wave_read(a.re, lane), wave_read(a.im, lane)};
}

template <typename Real>
BT_DEVICE complex_of<Real> computed_now(complex_of<Real> a)
{
    return {computed_now(a.re), computed_now(a.im)};
}

template <typename Real>
BT_DEVICE complex_of<Real> rough_reciprocal(complex_of<Real> a)
{
    return scale(conjugate_if(true, a), rough_reciprocal(fma(a.re, a.re, a.im * a.im)));
}

// --- either ---

template <typename T>
BT_DEVICE T number(double re, double im = 0)
{
    T a;
    assign(a, re, im);
    return a;
}

// `a ? b : c` on complex variables chooses between their addresses, which takes them out of the
// registers.
template <typename T>
BT_DEVICE T choose(bool first, T a, T b)
{
    return first ? a : b;
}

template <typename Real>
BT_DEVICE complex_of<Real> choose(bool first, complex_of<Real> a, complex_of<Real> b)
{
    return {choose(first, a.re, b.re), choose(first, a.im, b.im)};
}

// A run-time index would move the array out of the registers.
template <typename T, int SIDE>
BT_DEVICE T pick(const T (&values)[SIDE], int index)
{
    T picked = values[0];
    index = afresh(index);
    BT_UNROLL
    for (int i = 1; i < SIDE; i++) {
        picked = choose(i == index, values[i], picked);
    }
    return picked;
}

// The slow part of a division, which can be done before the dividend is known.
template <typename T>
struct divisor {
    T value;
    T inverse;
    real_of<T> factor; // both operands are scaled where the inverse would overflow
};

template <typename T>
BT_DEVICE real_of<T> scale_factor(bool subnormal)
{
    return subnormal ? (real_of<T>)0x1p64 : 1;
}

template <typename T>
BT_DEVICE divisor<T> make_divisor(T value)
{
    using Real = real_of<T>;
    const Real smallest_normal = (Real)(sizeof(Real) == sizeof(float) ? FLT_MIN : DBL_MIN);
    const Real factor = scale_factor<T>(largest_part(value) < smallest_normal);
    value = scale(value, factor);
    return {value, reciprocal(value), factor};
}

// Within two roundings of the quotient.
template <typename T>
BT_DEVICE T times_inverse(T a, const divisor<T> &by)
{
    return scale(a, by.factor) * by.inverse;
}

// Free of branches. The correction step makes the quotient exact wherever it can be, so a pivot
// that cancels to zero is still seen.
template <typename T>
BT_DEVICE T divide(T a, const divisor<T> &by)
{
    const T guess = times_inverse(a, by);
    a = scale(a, by.factor);
    const T corrected = add_product(guess, add_product(a, -guess, by.value), by.inverse);
    return choose(is_finite(corrected), corrected, guess);
}

// Whether even the square of the number is far from overflow and underflow.
template <typename T>
BT_DEVICE bool is_moderate(T a)
{
    using Real = real_of<T>;
    const Real limit = (Real)(sizeof(Real) == sizeof(float) ? 0x1p60 : 0x1p500);
    return is_finite(a) && largest_part(a) < limit && largest_part(a) > 1 / limit;
}

// As exact as `divide`, and four operations deep where nothing could be prepared. An infinite
// quotient becomes a NaN.
template <typename T>
BT_DEVICE T divide_by_moderate(T a, T by)
{
    const T rough = rough_reciprocal(by);
    const T guess = a * rough;
    const T inverse = add_product(rough, rough, add_product(number<T>(1), -by, rough));
    return add_product(guess, add_product(a, -guess, by), inverse);
}

template <typename T>
BT_DEVICE T read_scalar(const bt_scalar &scalar)
{
    if (scalar.device == nullptr) {
        return number<T>(scalar.real, scalar.imag);
    }
    const bool has_imag = scalar.type == BT_FLOAT_COMPLEX || scalar.type == BT_DOUBLE_COMPLEX;
    if (scalar.type == BT_FLOAT || scalar.type == BT_FLOAT_COMPLEX) {
        const float *parts = static_cast<const float *>(scalar.device);
        return number<T>(parts[0], has_imag ? parts[1] : 0);
    }
    const double *parts = static_cast<const double *>(scalar.device);
    return number<T>(parts[0], has_imag ? parts[1] : 0);
}
