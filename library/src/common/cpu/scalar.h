// Arithmetic on `scalar`, so that one body serves the four value types (see typed.h).
// Add and subtract with the operators, but multiply and divide with the functions here: C's complex
// `*` and `/` call slow library routines.
#pragma once

#include "common/cpu/number.h"
#include "common/inline.h"
#include "common/view.h"

#include <complex.h>
#include <math.h>

// BT_INSTANCE(name) is `name` with the letter of the type appended.
#if defined(BT_SCALAR_S)
typedef float real;
typedef float scalar;
#define BT_INSTANCE(name) name##_s
#elif defined(BT_SCALAR_C)
typedef float real;
typedef float complex scalar;
#define BT_INSTANCE(name) name##_c
#elif defined(BT_SCALAR_Z)
typedef double real;
typedef double complex scalar;
#define BT_INSTANCE(name) name##_z
#else
typedef double real;
typedef double scalar;
#define BT_INSTANCE(name) name##_d
#endif

#if defined(BT_SCALAR_C) || defined(BT_SCALAR_Z)

BT_INLINE scalar from_parts(real re, real im)
{
    return __builtin_complex(re, im);
}

BT_INLINE real real_part(scalar a)
{
    return __real__ a;
}

BT_INLINE real imag_part(scalar a)
{
    return __imag__ a;
}

BT_INLINE real modulus(scalar a)
{
    return imag_part(a) == 0 ? (real)fabs((double)real_part(a))
                             : (real)hypot(real_part(a), imag_part(a));
}

BT_INLINE scalar multiply(scalar a, scalar b)
{
    return from_parts((real_part(a) * real_part(b)) - (imag_part(a) * imag_part(b)),
                      (real_part(a) * imag_part(b)) + (imag_part(a) * real_part(b)));
}

BT_INLINE scalar divide(scalar a, scalar b)
{
    if (imag_part(b) == 0) {
        return from_parts(real_part(a) / real_part(b), imag_part(a) / real_part(b));
    }
    const bt_number quotient = bt_number_divide((bt_number){real_part(a), imag_part(a)},
                                                (bt_number){real_part(b), imag_part(b)});
    return from_parts((real)quotient.re, (real)quotient.im);
}

#else

BT_INLINE scalar from_parts(real re, real im)
{
    (void)im;
    return re;
}

BT_INLINE real real_part(scalar a)
{
    return a;
}

BT_INLINE real imag_part(scalar a)
{
    (void)a;
    return 0;
}

BT_INLINE real modulus(scalar a)
{
    return (real)fabs((double)a);
}

BT_INLINE scalar multiply(scalar a, scalar b)
{
    return a * b;
}

BT_INLINE scalar divide(scalar a, scalar b)
{
    return a / b;
}

#endif

BT_INLINE scalar conjugate_if(bool conjugate, scalar a)
{
    return from_parts(real_part(a), conjugate ? -imag_part(a) : imag_part(a));
}

BT_INLINE scalar multiply_by_real(scalar a, real b)
{
    return from_parts(real_part(a) * b, imag_part(a) * b);
}

BT_INLINE scalar divide_by_real(scalar a, real b)
{
    return from_parts(real_part(a) / b, imag_part(a) / b);
}

// For a number that has been through bt_scalar_fetch.
BT_INLINE scalar from_fetched(const bt_scalar *number)
{
    return from_parts((real)number->real, (real)number->imag);
}
