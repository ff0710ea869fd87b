// The four value types. Host arithmetic is always in double complex.
#pragma once

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef double complex number;

typedef enum { TYPE_S, TYPE_D, TYPE_C, TYPE_Z, TYPE_COUNT } scalar_type;

// Calls the one of four functions that serves the type. Arrays are passed as void pointers.
#define CALL_TYPED(type, s, d, c, z, ...)                                                          \
    ((type) == TYPE_S   ? s(__VA_ARGS__)                                                           \
     : (type) == TYPE_D ? d(__VA_ARGS__)                                                           \
     : (type) == TYPE_C ? c(__VA_ARGS__)                                                           \
                        : z(__VA_ARGS__))

static inline number make_number(double re, double im)
{
    return __builtin_complex(re, im);
}

// Within a factor of sqrt(2) of the modulus, and much cheaper.
static inline double magnitude(number x)
{
    return fabs(creal(x)) + fabs(cimag(x));
}

static inline bool is_finite_number(number x)
{
    return isfinite(creal(x)) && isfinite(cimag(x));
}

static inline bool type_is_complex(scalar_type type)
{
    return type == TYPE_C || type == TYPE_Z;
}

static inline bool type_is_single(scalar_type type)
{
    return type == TYPE_S || type == TYPE_C;
}

static inline size_t type_size(scalar_type type)
{
    return (type_is_single(type) ? sizeof(float) : sizeof(double)) << type_is_complex(type);
}

static inline double type_epsilon(scalar_type type)
{
    return type_is_single(type) ? FLT_EPSILON : DBL_EPSILON;
}

// One, or zero, as the library takes alpha and beta.
static inline const void *scalar_constant(scalar_type type, bool one)
{
    static const float singles[2][2] = {{0, 0}, {1, 0}};
    static const double doubles[2][2] = {{0, 0}, {1, 0}};
    return type_is_single(type) ? (const void *)singles[one] : (const void *)doubles[one];
}

static inline number load_scalar(scalar_type type, const void *array, size_t at)
{
    switch (type) {
    case TYPE_S:
        return ((const float *)array)[at];
    case TYPE_D:
        return ((const double *)array)[at];
    case TYPE_C:
        return ((const float complex *)array)[at];
    default:
        return ((const number *)array)[at];
    }
}

static inline void store_scalar(scalar_type type, void *array, size_t at, number value)
{
    switch (type) {
    case TYPE_S:
        ((float *)array)[at] = (float)creal(value);
        break;
    case TYPE_D:
        ((double *)array)[at] = creal(value);
        break;
    case TYPE_C:
        ((float complex *)array)[at] = (float complex)value;
        break;
    default:
        ((number *)array)[at] = value;
    }
}
