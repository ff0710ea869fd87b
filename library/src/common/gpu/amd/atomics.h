// Relaxed atomics with a scope. Clang has deprecated HIP's builtins, and those before version 18
// have no others.
#pragma once

#if defined(__MEMORY_SCOPE_DEVICE) && __has_builtin(__scoped_atomic_load)
#define BT_ATOMIC(operation) __scoped_atomic_##operation
enum {
    DEVICE_SCOPE = __MEMORY_SCOPE_DEVICE,
    GROUP_SCOPE = __MEMORY_SCOPE_WRKGRP,
    WAVE_SCOPE = __MEMORY_SCOPE_WVFRNT
};

// The forms that end in _n take only integers in some versions.
template <int SCOPE, typename Number>
BT_DEVICE Number load_in(const Number *address)
{
    Number value;
    __scoped_atomic_load(address, &value, __ATOMIC_RELAXED, SCOPE);
    return value;
}

template <int SCOPE, typename Number>
BT_DEVICE void store_in(Number *address, Number value)
{
    __scoped_atomic_store(address, &value, __ATOMIC_RELAXED, SCOPE);
}

template <int SCOPE>
BT_DEVICE int32_t swap_in(int32_t *address, int32_t expected, int32_t value)
{
    __scoped_atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED, SCOPE);
    return expected;
}
#else
#define BT_ATOMIC(operation) __hip_atomic_##operation
enum {
    DEVICE_SCOPE = __HIP_MEMORY_SCOPE_AGENT,
    GROUP_SCOPE = __HIP_MEMORY_SCOPE_WORKGROUP,
    WAVE_SCOPE = __HIP_MEMORY_SCOPE_WAVEFRONT
};

template <int SCOPE, typename Number>
BT_DEVICE Number load_in(const Number *address)
{
    return __hip_atomic_load(address, __ATOMIC_RELAXED, SCOPE);
}

template <int SCOPE, typename Number>
BT_DEVICE void store_in(Number *address, Number value)
{
    __hip_atomic_store(address, value, __ATOMIC_RELAXED, SCOPE);
}

template <int SCOPE>
BT_DEVICE int32_t swap_in(int32_t *address, int32_t expected, int32_t value)
{
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED, SCOPE);
    return expected;
}
#endif
