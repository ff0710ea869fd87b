// Complex numbers: the real part, then the imaginary part, aligned as one part is.
#pragma once

typedef struct {
    float x;
    float y;
} rocsparse_float_complex;

typedef struct {
    double x;
    double y;
} rocsparse_double_complex;
