// The complex types in C++. The operators are templates, so a program's own take precedence.
#pragma once

#include <hip/hip_runtime.h>

#include <cmath>
#include <complex>
#include <istream>
#include <ostream>
#include <sstream>
#include <type_traits>

#define BATON_ANYWHERE __host__ __device__

template <typename T>
class rocsparse_complex_num
{
  public:
    using value_type = T;

    T x;
    T y;

    rocsparse_complex_num() = default;
    BATON_ANYWHERE constexpr rocsparse_complex_num(T re, T im = 0) : x(re), y(im) {}
    BATON_ANYWHERE constexpr rocsparse_complex_num(const std::complex<T> &z)
        : x(z.real()), y(z.imag())
    {
    }
    template <typename U>
    BATON_ANYWHERE constexpr rocsparse_complex_num(const rocsparse_complex_num<U> &z)
        : x(static_cast<T>(z.x)), y(static_cast<T>(z.y))
    {
    }

    BATON_ANYWHERE constexpr operator std::complex<T>() const
    {
        return std::complex<T>(x, y);
    }
    BATON_ANYWHERE constexpr T real() const
    {
        return x;
    }
    BATON_ANYWHERE constexpr T imag() const
    {
        return y;
    }
};

// Takes whatever converts to the class, such as a real number, and has no say in what T is.
template <typename T>
using baton_complex_operand = typename std::remove_cv<rocsparse_complex_num<T>>::type;

// The same, for a left operand that is not of the class.
template <typename Left, typename T, typename Result>
using baton_if_other_operand =
    std::enable_if_t<std::is_arithmetic<Left>::value || std::is_same<Left, std::complex<T>>::value,
                     Result>;

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> operator+(rocsparse_complex_num<T> a)
{
    return a;
}

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> operator-(rocsparse_complex_num<T> a)
{
    return {-a.x, -a.y};
}

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> operator+(rocsparse_complex_num<T> a,
                                                            baton_complex_operand<T> b)
{
    return {a.x + b.x, a.y + b.y};
}

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> operator-(rocsparse_complex_num<T> a,
                                                            baton_complex_operand<T> b)
{
    return {a.x - b.x, a.y - b.y};
}

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> operator*(rocsparse_complex_num<T> a,
                                                            baton_complex_operand<T> b)
{
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

// Smith's method: the divisor's parts are never squared, so they may be very large or small.
template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> operator/(rocsparse_complex_num<T> a,
                                                            baton_complex_operand<T> b)
{
    if ((b.x < 0 ? -b.x : b.x) < (b.y < 0 ? -b.y : b.y)) {
        a = {a.y, -a.x}; // both times -i
        b = {b.y, -b.x};
    }
    const T ratio = b.y == 0 ? 0 : b.y / b.x;
    const T scale = b.x + b.y * ratio;
    return {(a.x + a.y * ratio) / scale, (a.y - a.x * ratio) / scale};
}

template <typename T>
BATON_ANYWHERE constexpr bool operator==(rocsparse_complex_num<T> a, baton_complex_operand<T> b)
{
    return a.x == b.x && a.y == b.y;
}

template <typename T>
BATON_ANYWHERE constexpr bool operator!=(rocsparse_complex_num<T> a, baton_complex_operand<T> b)
{
    return !(a == b);
}

#define BATON_OTHER_LEFT_OPERAND(sign, Result)                                                     \
    template <typename Left, typename T>                                                           \
    BATON_ANYWHERE constexpr baton_if_other_operand<Left, T, Result> operator sign(                \
        const Left &a, rocsparse_complex_num<T> b)                                                 \
    {                                                                                              \
        return rocsparse_complex_num<T>(a) sign b;                                                 \
    }

#define BATON_ARITHMETIC_FORMS(sign)                                                               \
    BATON_OTHER_LEFT_OPERAND(sign, rocsparse_complex_num<T>)                                       \
    template <typename T>                                                                          \
    BATON_ANYWHERE constexpr rocsparse_complex_num<T> &operator sign## =                           \
        (rocsparse_complex_num<T> & a, baton_complex_operand<T> b)                                 \
    {                                                                                              \
        return a = a sign b;                                                                       \
    }

BATON_ARITHMETIC_FORMS(+)
BATON_ARITHMETIC_FORMS(-)
BATON_ARITHMETIC_FORMS(*)
BATON_ARITHMETIC_FORMS(/)
BATON_OTHER_LEFT_OPERAND(==, bool)
BATON_OTHER_LEFT_OPERAND(!=, bool)

template <typename T>
std::ostream &operator<<(std::ostream &stream, const rocsparse_complex_num<T> &z)
{
    return stream << std::complex<T>(z.x, z.y);
}

template <typename T>
std::istream &operator>>(std::istream &stream, rocsparse_complex_num<T> &z)
{
    std::complex<T> read;
    if (stream >> read) {
        z = read;
    }
    return stream;
}

// rocSPARSE adds to std, and programs call these by that name.
// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std
{
template <typename T>
BATON_ANYWHERE constexpr T real(const rocsparse_complex_num<T> &z)
{
    return z.x;
}

template <typename T>
BATON_ANYWHERE constexpr T imag(const rocsparse_complex_num<T> &z)
{
    return z.y;
}

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T> conj(const rocsparse_complex_num<T> &z)
{
    return {z.x, -z.y};
}

template <typename T>
BATON_ANYWHERE constexpr T norm(const rocsparse_complex_num<T> &z)
{
    return z.x * z.x + z.y * z.y;
}

template <typename T>
BATON_ANYWHERE inline T abs(const rocsparse_complex_num<T> &z)
{
    return std::hypot(z.x, z.y);
}

template <typename T>
BATON_ANYWHERE constexpr rocsparse_complex_num<T>
fma(rocsparse_complex_num<T> a, rocsparse_complex_num<T> b, rocsparse_complex_num<T> c)
{
    return a * b + c;
}
} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

#undef BATON_ARITHMETIC_FORMS
#undef BATON_OTHER_LEFT_OPERAND
#undef BATON_ANYWHERE
