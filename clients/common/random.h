// Random numbers as functions of a key, so that any thread can make any of them, in any order.
#pragma once

#include "common/scalar.h"

#include <stdint.h>

// The SplitMix64 generator's output at this position.
static inline uint64_t random_bits(uint64_t key)
{
    uint64_t x = (key + 1) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27U)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31U);
}

// Each part has a modulus in [0.2, 0.7): far from zero, so that a check misses no term, and below
// one together.
static inline number random_number(uint64_t key, bool is_complex)
{
    const uint64_t bits = random_bits(key);
    const double re = (double)(int32_t)(bits >> 32U) * 0x1p-32;
    const double im = (double)(int32_t)(bits & UINT32_MAX) * 0x1p-32;
    return make_number(re + copysign(0.2, re), is_complex ? im + copysign(0.2, im) : 0);
}
