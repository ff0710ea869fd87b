// The four value types as a run-time choice, and the wider number that the tests compute with.
#pragma once

#include "support/harness.h"

#include <complex.h>
#include <math.h>

typedef long double complex number;

// Types are 0 to TYPE_COUNT - 1.
enum { TYPE_D, TYPE_S, TYPE_Z, TYPE_C };
#ifdef BATON_DOUBLE_ONLY
enum { TYPE_COUNT = 1 };
#else
enum { TYPE_COUNT = 4 };
#endif
enum { REAL_TYPE_COUNT = TYPE_COUNT > 1 ? 2 : 1 };

// Calls rocsparse_<s, d, c or z><name>. Pass values and scalars as void pointers.
#define TYPED(type, name, ...)                                                                     \
    ((type) == TYPE_D   ? rocsparse_d##name(__VA_ARGS__)                                           \
     : (type) == TYPE_S ? rocsparse_s##name(__VA_ARGS__)                                           \
     : (type) == TYPE_Z ? rocsparse_z##name(__VA_ARGS__)                                           \
                        : rocsparse_c##name(__VA_ARGS__))

char type_letter(int type);
size_t type_bytes(int type);
bool type_is_complex(int type);
int type_real(int type);
rocsparse_datatype type_datatype(int type);

// Bounds the relative error of one operation, a complex product or quotient included.
double type_roundoff(int type);

number make_number(long double real, long double imag);
bool is_nan(number value);

// |real| + |imaginary|: cheap, and never below the modulus.
static inline double magnitude(number value)
{
    return (double)(fabsl(creall(value)) + fabsl(cimagl(value)));
}

// Both follow the rules of real arithmetic for real operands, where C's make NaN of an infinity.
static inline number product_of(number a, number b)
{
    return cimagl(a) == 0 && cimagl(b) == 0 ? creall(a) * creall(b) : a * b;
}

static inline number quotient_of(number a, number b)
{
    return cimagl(b) != 0 ? a / b : cimagl(a) != 0 ? a / creall(b) : creall(a) / creall(b);
}

typedef struct {
    uint64_t in_double;
    uint32_t in_float;
    enum { NAN_IN_BOTH_PARTS, NAN_IN_THE_REAL_PART, NAN_IN_THE_IMAGINARY_PART } parts;
} nan_form;

// Until the scope ends. Otherwise a NaN is stored with all its bits set.
void store_nans_as(nan_form form);

// Element `index` of a host array of `type`.
void store_number(int type, void *array, size_t index, number value);
number load_number(int type, const void *array, size_t index);
number round_to(int type, number value);

// Of any sign or phase, with a magnitude between half of `size` and `size`; exact in `type`.
number random_number(int type, double size);

// A NaN matches only a NaN.
void expect_near(const char *what, size_t index, number actual, number expected, double bound);
