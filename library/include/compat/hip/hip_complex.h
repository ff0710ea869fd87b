// HIP's complex types, which have the layout of rocSPARSE's. On cuda they are CUDA's own.
#pragma once

#include <hip/hip_runtime_api.h>

#include <math.h>

#ifdef BATON_BACKEND_CUDA
typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
#else
typedef struct hipFloatComplex {
    float x;
    float y;
} hipFloatComplex;

typedef struct hipDoubleComplex {
    double x;
    double y;
} hipDoubleComplex;
#endif

typedef hipFloatComplex hipComplex;

#define BATON_HIP_INLINE static inline __host__ __device__

// `f` ends the names of the float functions. Division is Smith's, which squares nothing.
#define BATON_HIP_COMPLEX(Z, R, f)                                                                 \
    BATON_HIP_INLINE Z make_##Z(R re, R im)                                                        \
    {                                                                                              \
        const Z z = {re, im};                                                                      \
        return z;                                                                                  \
    }                                                                                              \
    BATON_HIP_INLINE R hipCreal##f(Z z)                                                            \
    {                                                                                              \
        return z.x;                                                                                \
    }                                                                                              \
    BATON_HIP_INLINE R hipCimag##f(Z z)                                                            \
    {                                                                                              \
        return z.y;                                                                                \
    }                                                                                              \
    BATON_HIP_INLINE R hipCabs##f(Z z)                                                             \
    {                                                                                              \
        return hypot##f(z.x, z.y);                                                                 \
    }                                                                                              \
    BATON_HIP_INLINE R hipCsqabs##f(Z z)                                                           \
    {                                                                                              \
        return z.x * z.x + z.y * z.y;                                                              \
    }                                                                                              \
    BATON_HIP_INLINE Z hipConj##f(Z z)                                                             \
    {                                                                                              \
        return make_##Z(z.x, -z.y);                                                                \
    }                                                                                              \
    BATON_HIP_INLINE Z hipCadd##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x + b.x, a.y + b.y);                                                     \
    }                                                                                              \
    BATON_HIP_INLINE Z hipCsub##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x - b.x, a.y - b.y);                                                     \
    }                                                                                              \
    BATON_HIP_INLINE Z hipCmul##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                             \
    }                                                                                              \
    BATON_HIP_INLINE Z hipCfma##f(Z a, Z b, Z c)                                                   \
    {                                                                                              \
        return hipCadd##f(hipCmul##f(a, b), c);                                                    \
    }                                                                                              \
    BATON_HIP_INLINE Z hipCdiv##f(Z a, Z b)                                                        \
    {                                                                                              \
        if (fabs##f(b.x) < fabs##f(b.y)) {                                                         \
            a = make_##Z(a.y, -a.x);                                                               \
            b = make_##Z(b.y, -b.x);                                                               \
        }                                                                                          \
        const R ratio = b.y == 0 ? 0 : b.y / b.x;                                                  \
        const R scale = b.x + b.y * ratio;                                                         \
        return make_##Z((a.x + a.y * ratio) / scale, (a.y - a.x * ratio) / scale);                 \
    }

BATON_HIP_COMPLEX(hipFloatComplex, float, f)
BATON_HIP_COMPLEX(hipDoubleComplex, double, )

#define make_hipComplex make_hipFloatComplex

BATON_HIP_INLINE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z)
{
    return make_hipFloatComplex((float)z.x, (float)z.y);
}

BATON_HIP_INLINE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z)
{
    return make_hipDoubleComplex(z.x, z.y);
}

#ifdef __cplusplus
// NOLINTBEGIN(bugprone-macro-parentheses): Z and R are types
#define BATON_HIP_OPERATOR(Z, R, sign, function)                                                   \
    BATON_HIP_INLINE Z operator sign(Z a, Z b)                                                     \
    {                                                                                              \
        return function(a, b);                                                                     \
    }                                                                                              \
    BATON_HIP_INLINE Z operator sign(Z a, R b)                                                     \
    {                                                                                              \
        return function(a, make_##Z(b, 0));                                                        \
    }                                                                                              \
    BATON_HIP_INLINE Z operator sign(R a, Z b)                                                     \
    {                                                                                              \
        return function(make_##Z(a, 0), b);                                                        \
    }                                                                                              \
    template <typename Operand>                                                                    \
    BATON_HIP_INLINE Z &operator sign## = (Z & a, Operand b)                                       \
    {                                                                                              \
        return a = a sign b;                                                                       \
    }

#define BATON_HIP_OPERATORS(Z, R, f)                                                               \
    BATON_HIP_OPERATOR(Z, R, +, hipCadd##f)                                                        \
    BATON_HIP_OPERATOR(Z, R, -, hipCsub##f)                                                        \
    BATON_HIP_OPERATOR(Z, R, *, hipCmul##f)                                                        \
    BATON_HIP_OPERATOR(Z, R, /, hipCdiv##f)                                                        \
    BATON_HIP_INLINE Z operator-(Z z)                                                              \
    {                                                                                              \
        return make_##Z(-z.x, -z.y);                                                               \
    }                                                                                              \
    BATON_HIP_INLINE bool operator==(Z a, Z b)                                                     \
    {                                                                                              \
        return a.x == b.x && a.y == b.y;                                                           \
    }                                                                                              \
    BATON_HIP_INLINE bool operator!=(Z a, Z b)                                                     \
    {                                                                                              \
        return !(a == b);                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

BATON_HIP_OPERATORS(hipFloatComplex, float, f)
BATON_HIP_OPERATORS(hipDoubleComplex, double, )
#undef BATON_HIP_OPERATORS
#undef BATON_HIP_OPERATOR
#endif

#undef BATON_HIP_COMPLEX
#undef BATON_HIP_INLINE
