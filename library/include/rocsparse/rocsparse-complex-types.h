// Complex numbers: the real part, then the imaginary part, aligned as one part is.
//
// As in rocSPARSE, a HIP compiler gets classes of that layout, and HIP's runtime header with them.
// On the back ends without HIP, any C++14 compiler counts as one. BATON_PLAIN_COMPLEX declines
// both.
#pragma once

#include <rocsparse/rocsparse-config.h>

#if defined(__cplusplus) && __cplusplus >= 201402L && !defined(BATON_PLAIN_COMPLEX) &&             \
    (defined(__HIPCC__) || !defined(BATON_BACKEND_HIP))

extern "C++" { // the program may have included this header as C
#include <rocsparse/rocsparse-complex-class.h>
}

using rocsparse_float_complex = rocsparse_complex_num<float>;
using rocsparse_double_complex = rocsparse_complex_num<double>;

#else

typedef struct {
    float x;
    float y;
} rocsparse_float_complex;

typedef struct {
    double x;
    double y;
} rocsparse_double_complex;

#endif
