// The primitives under wave.h and handoff.h, for NVIDIA GPUs. Those headers say what each means.
#pragma once

#include "common/gpu/kernel.h"

#include <cuda_runtime.h>

#define BT_DEVICE static __device__ __forceinline__
#define BT_KERNEL static __global__ __launch_bounds__(BT_GROUP_SIZE) void
#define BT_CROWDED_KERNEL(groups) static __global__ __launch_bounds__(BT_GROUP_SIZE, groups) void
#define BT_SHARED(type, name, count) __shared__ type name[count]
#define BT_SIZED_SHARED(name) extern __shared__ __attribute__((aligned(16))) uint64_t name[]
#define BT_UNROLL _Pragma("unroll")
#define BT_KEEP_LOOP _Pragma("unroll 1")
#define BT_KERNEL_OF(...) kernel_of(__VA_ARGS__, #__VA_ARGS__)

// The target's own flag protocol is the fenced one, so one kernel serves both.
#define BT_FLAGS_ALWAYS_FENCED 1

template <typename Arguments>
static bt_kernel kernel_of(void (*kernel)(Arguments), const char *name)
{
    return {reinterpret_cast<const void *>(kernel), name, sizeof(Arguments), 0, false};
}

constexpr unsigned ALL_LANES = 0xffffffffU;

BT_DEVICE int wave_size()
{
    return 32;
}
BT_DEVICE int thread_id()
{
    return (int)threadIdx.x;
}
BT_DEVICE int64_t group_id()
{
    return blockIdx.x;
}
BT_DEVICE int64_t group_count()
{
    return gridDim.x;
}
BT_DEVICE void group_barrier()
{
    __syncthreads();
}
BT_DEVICE void counted_barrier()
{
    asm volatile("barrier.sync 0;" ::: "memory");
}
// Without this, every shuffle and barrier comes with a test for divergence.
BT_DEVICE uint32_t wave_uniform(uint32_t value)
{
    return __shfl_sync(ALL_LANES, value, 0);
}
using wave_mask = uint32_t;

#define BT_COMPUTED_NOW(Number, constraint)                                                        \
    BT_DEVICE Number computed_now(Number value)                                                    \
    {                                                                                              \
        asm volatile("" : "+" constraint(value));                                                  \
        return value;                                                                              \
    }
BT_COMPUTED_NOW(int32_t, "r")
BT_COMPUTED_NOW(uint32_t, "r")
BT_COMPUTED_NOW(float, "f")
BT_COMPUTED_NOW(double, "d")
template <typename T>
BT_COMPUTED_NOW(T *, "l")

BT_DEVICE float rough_reciprocal(float value)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}
BT_DEVICE double rough_reciprocal(double value)
{
    asm("rcp.approx.ftz.f64 %0, %0;" : "+d"(value));
    return value;
}
// The shuffle hides where the number comes from, or it would be derived again at every use.
#define BT_HAS_SHARED_ADDRESSES 1
BT_DEVICE uint32_t first_shared_address()
{
    BT_SIZED_SHARED(memory);
    return wave_uniform((uint32_t)__cvta_generic_to_shared(memory));
}
template <typename T>
BT_DEVICE T &shared_at(uint32_t address)
{
    return *static_cast<T *>(__cvta_shared_to_generic(address));
}

// Written as PTX: with shared_at in their address, nvcc 13.0 never finishes compiling the cells.
#define BT_SHARED_ACCESS(Number, width, constraint)                                                \
    BT_DEVICE void load_shared_at(uint32_t address, Number &value)                                 \
    {                                                                                              \
        asm volatile("ld.shared." width " %0, [%1];" : "=" constraint(value) : "r"(address));      \
    }                                                                                              \
    BT_DEVICE void store_shared_at(uint32_t address, Number value)                                 \
    {                                                                                              \
        asm volatile("st.shared." width " [%0], %1;" ::"r"(address), constraint(value));           \
    }
BT_SHARED_ACCESS(float, "f32", "f")
BT_SHARED_ACCESS(double, "f64", "d")

template <typename Number>
BT_DEVICE Number load_once(const Number *address)
{
    return __ldcs(address);
}

BT_DEVICE void wave_barrier()
{
    __syncwarp();
}
BT_DEVICE uint64_t wave_ballot(bool vote)
{
    return __ballot_sync(ALL_LANES, vote);
}
BT_DEVICE bool wave_any(bool vote)
{
    return __any_sync(ALL_LANES, vote);
}
BT_DEVICE int count_bits(uint64_t bits)
{
    return __popcll(bits);
}

BT_DEVICE int lowest_bit(uint64_t bits)
{
    return __ffsll((long long)bits) - 1;
}

template <typename Number>
BT_DEVICE Number wave_read(Number value, int lane)
{
    return __shfl_sync(ALL_LANES, value, lane);
}

BT_DEVICE float rough_inverse_root(float value)
{
    asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}
BT_DEVICE double rough_inverse_root(double value)
{
    asm("rsqrt.approx.ftz.f64 %0, %0;" : "+d"(value));
    return value;
}

template <typename Number>
BT_DEVICE Number load_plain(const Number *address)
{
    return *address;
}

template <typename Number>
BT_DEVICE void store_plain(Number *address, Number value)
{
    *address = value;
}

// Written as PTX to name the global space: the compiler's atomics use generic addresses.
#define BT_DEVICE_SCOPE_ACCESS(Number, Register, width, constraint)                                \
    BT_DEVICE Number load_device(const Number *address)                                            \
    {                                                                                              \
        Register value;                                                                            \
        asm volatile("ld.relaxed.gpu.global." width " %0, [%1];"                                   \
                     : "=" constraint(value)                                                       \
                     : "l"(address));                                                              \
        return (Number)value;                                                                      \
    }                                                                                              \
    BT_DEVICE void store_device(Number *address, Number value)                                     \
    {                                                                                              \
        asm volatile("st.relaxed.gpu.global." width " [%0], %1;" ::"l"(address),                   \
                     constraint((Register)value));                                                 \
    }
BT_DEVICE_SCOPE_ACCESS(uint8_t, uint32_t, "u8", "r")
BT_DEVICE_SCOPE_ACCESS(int32_t, int32_t, "s32", "r")
BT_DEVICE_SCOPE_ACCESS(float, float, "f32", "f")
BT_DEVICE_SCOPE_ACCESS(double, double, "f64", "d")

BT_DEVICE double load_cached(const double *address)
{
    double value;
    asm volatile("ld.relaxed.cta.global.f64 %0, [%1];" : "=d"(value) : "l"(address));
    return value;
}

BT_DEVICE uint32_t load_hint(const uint32_t *address)
{
    return *(const volatile uint32_t *)address;
}

template <typename Number>
BT_DEVICE Number load_shared(const Number *address)
{
    return *(const volatile Number *)address;
}

template <typename Number>
BT_DEVICE void store_shared(Number *address, Number value)
{
    *(volatile Number *)address = value;
}

BT_DEVICE uint64_t device_add(uint64_t *address, uint64_t value)
{
    return atomicAdd((unsigned long long *)address, value);
}
BT_DEVICE void device_min(uint32_t *address, uint32_t value)
{
    atomicMin(address, value);
}
BT_DEVICE void device_max(uint64_t *address, uint64_t value)
{
    atomicMax((unsigned long long *)address, value);
}
BT_DEVICE int32_t shared_swap_if(int32_t *address, int32_t expected, int32_t value)
{
    return atomicCAS(address, expected, value);
}

BT_DEVICE void shared_add(uint64_t *address, uint64_t value)
{
    device_add(address, value);
}
BT_DEVICE void shared_max(uint64_t *address, uint64_t value)
{
    device_max(address, value);
}

BT_DEVICE bool flags_are_relaxed()
{
    return false;
}
BT_DEVICE void fence_release_group()
{
    asm volatile("fence.acq_rel.cta;" ::: "memory");
}
BT_DEVICE void fence_acquire_group()
{
    asm volatile("fence.acq_rel.cta;" ::: "memory");
}

// A one-way fence spares the release an emptied L1, and the acquire a wait for earlier stores.
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12080
#define BT_DEVICE_FENCE(order) "fence." order ".gpu;"
#else
#define BT_DEVICE_FENCE(order) "fence.acq_rel.gpu;"
#endif
BT_DEVICE void fence_release_device()
{
    asm volatile(BT_DEVICE_FENCE("release")::: "memory");
}
BT_DEVICE void fence_acquire_device()
{
    asm volatile(BT_DEVICE_FENCE("acquire")::: "memory");
}
BT_DEVICE void wait_for_stores()
{
    fence_release_device();
}
BT_DEVICE void keep_waiting(int /*row*/) {}

#include "common/gpu/nvidia/cluster.h"
