// Arrays of any of the four value types, on the host.
#pragma once

#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#include <complex.h>
#include <stdbool.h>

typedef double complex number;

static inline bool is_complex(cudaDataType type)
{
    return type == CUDA_C_32F || type == CUDA_C_64F;
}

static inline bool is_single(cudaDataType type)
{
    return type == CUDA_R_32F || type == CUDA_C_32F;
}

static inline size_t bytes_of(cudaDataType type)
{
    return (is_single(type) ? sizeof(float) : sizeof(double)) * (is_complex(type) ? 2 : 1);
}

static inline number element(const void *array, cudaDataType type, int64_t i)
{
    if (is_single(type)) {
        return is_complex(type) ? ((const float complex *)array)[i] : ((const float *)array)[i];
    }
    return is_complex(type) ? ((const number *)array)[i] : ((const double *)array)[i];
}

static inline void set_element(void *array, cudaDataType type, int64_t i, number value)
{
    if (type == CUDA_R_32F) {
        ((float *)array)[i] = (float)creal(value);
    } else if (type == CUDA_R_64F) {
        ((double *)array)[i] = creal(value);
    } else if (type == CUDA_C_32F) {
        ((float complex *)array)[i] = (float complex)value;
    } else {
        ((number *)array)[i] = value;
    }
}
