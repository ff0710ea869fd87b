// Baton's stand-in for HIP has host functions only: it cannot compile a program's own kernels.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

// A HIP compiler brings in these standard headers, and programs use them without asking.
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__cplusplus) && __cplusplus >= 201103L
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
#include <thread>
#include <type_traits>

// It also has a global min and max, as nvcc does. With two type parameters, these yield to std's
// and to a program's own.
#if !defined(__CUDACC__) && !defined(BATON_PLAIN_COMPLEX)
template <typename A, typename B>
using baton_common_number =
    typename std::enable_if<std::is_arithmetic<A>::value && std::is_arithmetic<B>::value,
                            std::common_type<A, B>>::type::type;

template <typename A, typename B>
constexpr baton_common_number<A, B>(min)(A a, B b)
{
    return baton_common_number<A, B>(b) < baton_common_number<A, B>(a) ? b : a;
}

template <typename A, typename B>
constexpr baton_common_number<A, B>(max)(A a, B b)
{
    return baton_common_number<A, B>(a) < baton_common_number<A, B>(b) ? b : a;
}
#endif
#endif
