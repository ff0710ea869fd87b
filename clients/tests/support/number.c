#include "support/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

char type_letter(int type)
{
    return "dszc"[type];
}

size_t type_bytes(int type)
{
    const size_t part = type_real(type) == TYPE_D ? sizeof(double) : sizeof(float);
    return type_is_complex(type) ? 2 * part : part;
}

bool type_is_complex(int type)
{
    return type == TYPE_Z || type == TYPE_C;
}

int type_real(int type)
{
    return type == TYPE_D || type == TYPE_Z ? TYPE_D : TYPE_S;
}

rocsparse_datatype type_datatype(int type)
{
    static const rocsparse_datatype datatypes[] = {
        rocsparse_datatype_f64_r, rocsparse_datatype_f32_r, rocsparse_datatype_f64_c,
        rocsparse_datatype_f32_c};
    return datatypes[type];
}

double type_roundoff(int type)
{
    const double epsilon = type_real(type) == TYPE_D ? DBL_EPSILON : FLT_EPSILON;
    return type_is_complex(type) ? 3 * epsilon : epsilon;
}

// real + imag * I would spread an infinity or a NaN to the other part.
number make_number(long double real, long double imag)
{
    const union {
        long double parts[2];
        number whole;
    } value = {{real, imag}};
    return value.whole;
}

bool is_nan(number value)
{
    return isnan(creall(value)) || isnan(cimagl(value));
}

#define ALL_BITS_SET {UINT64_MAX, UINT32_MAX, NAN_IN_BOTH_PARTS}

static nan_form stored_nan = ALL_BITS_SET;

static void restore_nans(void *unused)
{
    (void)unused;
    stored_nan = (nan_form)ALL_BITS_SET;
}

void store_nans_as(nan_form form)
{
    stored_nan = form;
    defer(restore_nans, NULL);
}

static void store_part(int type, void *array, size_t index, long double value)
{
    if (isnan(value)) {
        const size_t bytes = type_bytes(type_real(type));
        memcpy((char *)array + index * bytes,
               type_real(type) == TYPE_D ? (void *)&stored_nan.in_double : &stored_nan.in_float,
               bytes);
    } else if (type_real(type) == TYPE_D) {
        ((double *)array)[index] = (double)value;
    } else {
        ((float *)array)[index] = (float)value;
    }
}

void store_number(int type, void *array, size_t index, number value)
{
    if (type_is_complex(type) && is_nan(value)) {
        store_part(type, array, 2 * index, stored_nan.parts == NAN_IN_THE_IMAGINARY_PART ? 1 : NAN);
        store_part(type, array, 2 * index + 1, stored_nan.parts == NAN_IN_THE_REAL_PART ? 1 : NAN);
    } else if (type_is_complex(type)) {
        store_part(type, array, 2 * index, creall(value));
        store_part(type, array, 2 * index + 1, cimagl(value));
    } else {
        store_part(type, array, index, creall(value));
    }
}

static long double load_part(int type, const void *array, size_t index)
{
    return type_real(type) == TYPE_D ? ((const double *)array)[index]
                                     : ((const float *)array)[index];
}

number load_number(int type, const void *array, size_t index)
{
    if (type_is_complex(type)) {
        return make_number(load_part(type, array, 2 * index),
                           load_part(type, array, 2 * index + 1));
    }
    return load_part(type, array, index);
}

number round_to(int type, number value)
{
    const long double imag = type_is_complex(type) ? cimagl(value) : 0;
    if (type_real(type) == TYPE_D) {
        return make_number((double)creall(value), (double)imag);
    }
    return make_number((float)creall(value), (float)imag);
}

static double random_part(double size)
{
    const double signed_half = random_between(-size / 2, size / 2);
    return signed_half + copysign(size / 2, signed_half);
}

number random_number(int type, double size)
{
    if (!type_is_complex(type)) {
        return round_to(type, random_part(size));
    }
    const double real = random_part(size / 2);
    return round_to(type, make_number(real, random_part(size / 2)));
}

void expect_near(const char *what, size_t index, number actual, number expected, double bound)
{
    if (is_nan(expected) ? is_nan(actual)
                         : actual == expected || magnitude(actual - expected) <= bound) {
        return;
    }
    FAIL("%s[%zu] is %.17Lg%+.17Lgi, not %.17Lg%+.17Lgi within %.3g", what, index, creall(actual),
         cimagl(actual), creall(expected), cimagl(expected), bound);
}
