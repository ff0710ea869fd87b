// The primitives under wave.h and handoff.h, for AMD GPUs. Those headers say what each means.
#pragma once

#include <hip/hip_runtime.h>

#include "common/gpu/kernel.h"

#define BT_DEVICE static __device__ inline __attribute__((always_inline))
#define BT_KERNEL static __global__ __launch_bounds__(BT_GROUP_SIZE) void
#define BT_CROWDED_KERNEL(groups) BT_KERNEL
#define BT_SHARED(type, name, count) __shared__ type name[count]
#define BT_HAS_SCALAR_REGISTERS 1
#define BT_HAS_LANE_MOVES 1
#define BT_SIZED_SHARED(name) extern __shared__ __attribute__((aligned(16))) uint64_t name[]
#define BT_UNROLL _Pragma("unroll")
#define BT_KEEP_LOOP _Pragma("unroll 1")
#define BT_KERNEL_OF(...) kernel_of(__VA_ARGS__, #__VA_ARGS__)

template <typename Arguments>
static bt_kernel kernel_of(void (*kernel)(Arguments), const char *name)
{
    return {reinterpret_cast<const void *>(kernel), name, sizeof(Arguments), 0, false};
}

BT_DEVICE int wave_size()
{
#if defined(__GFX8__) || defined(__GFX9__)
    return 64;
#else
    return 32;
#endif
}

BT_DEVICE int thread_id()
{
    return (int)__builtin_amdgcn_workitem_id_x();
}
BT_DEVICE int64_t group_id()
{
    return __builtin_amdgcn_workgroup_id_x();
}
BT_DEVICE int64_t group_count()
{
    return __builtin_amdgcn_grid_size_x() / BT_GROUP_SIZE;
}

BT_DEVICE void group_barrier()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

BT_DEVICE void counted_barrier()
{
    group_barrier();
}

// In a scalar register, a value decides real branches rather than masks.
BT_DEVICE uint32_t wave_uniform(uint32_t value)
{
    return (uint32_t)__builtin_amdgcn_readfirstlane((int)value);
}

BT_DEVICE void wave_barrier()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

BT_DEVICE uint64_t wave_ballot(bool vote)
{
#if defined(__GFX8__) || defined(__GFX9__) || !defined(__HIP_DEVICE_COMPILE__)
    return __builtin_amdgcn_ballot_w64(vote);
#else
    return __builtin_amdgcn_ballot_w32(vote);
#endif
}

BT_DEVICE bool wave_any(bool vote)
{
    return wave_ballot(vote) != 0;
}

template <typename Number>
BT_DEVICE Number load_once(const Number *address)
{
    return __builtin_nontemporal_load(address);
}

BT_DEVICE int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

BT_DEVICE int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

#if defined(__GFX8__) || defined(__GFX9__)
using wave_mask = uint64_t;
#else
using wave_mask = uint32_t;
#endif

template <typename Number>
BT_DEVICE Number computed_now(Number value)
{
#ifdef __HIP_DEVICE_COMPILE__
    asm volatile("" : "+v"(value));
#endif
    return value;
}

// For a pointer to device memory. Were that forgotten, its accesses would become flat_*, which may
// go to the LDS, and so also hold up every wait for that.
template <typename T>
BT_DEVICE T *computed_now(T *address)
{
#ifdef __HIP_DEVICE_COMPILE__
    auto *global = (__attribute__((address_space(1))) T *)address;
    asm volatile("" : "+v"(global));
    address = (T *)global;
#endif
    return address;
}

BT_DEVICE float rough_reciprocal(float value)
{
    return __builtin_amdgcn_rcpf(value);
}
BT_DEVICE double rough_reciprocal(double value)
{
    return __builtin_amdgcn_rcp(value);
}

// Scalar registers hold the arguments and every condition, and run out if the compiler keeps them
// from one loop to the next.
BT_DEVICE int afresh(int value)
{
    return computed_now(value);
}

template <typename Number>
BT_DEVICE void have_ready([[maybe_unused]] Number value)
{
#ifdef __HIP_DEVICE_COMPILE__
    asm volatile("" ::"v"(value)); // "s" would fail wherever the compiler doubts that it is uniform
#endif
}

template <typename Arguments>
BT_DEVICE const Arguments &arguments_afresh(const Arguments & /*arguments*/)
{
    auto *segment = __builtin_amdgcn_kernarg_segment_ptr();
#ifdef __HIP_DEVICE_COMPILE__
    asm volatile("" : "+s"(segment));
#endif
    return *(const Arguments *)segment;
}

template <typename Number>
BT_DEVICE Number wave_read(Number value, int lane)
{
    int words[sizeof(Number) / sizeof(int)];
    __builtin_memcpy(words, &value, sizeof value);
    for (int &word : words) {
        word = __builtin_amdgcn_ds_bpermute(lane * 4, word);
    }
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

#include "common/gpu/amd/lane_moves.h"

BT_DEVICE float rough_inverse_root(float value)
{
    return __builtin_amdgcn_rsqf(value);
}
BT_DEVICE double rough_inverse_root(double value)
{
    return __builtin_amdgcn_rsq(value);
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

#include "common/gpu/amd/atomics.h"

template <typename Number>
BT_DEVICE Number load_device(const Number *address)
{
    return load_in<DEVICE_SCOPE>(address);
}

template <typename Number>
BT_DEVICE void store_device(Number *address, Number value)
{
    store_in<DEVICE_SCOPE>(address, value);
}

// No AMD GPU has shown that a stale line in its L2 leaves later polls unharmed.
BT_DEVICE double load_cached(const double *address)
{
    return load_device(address);
}

BT_DEVICE uint32_t load_hint(const uint32_t *address)
{
    return load_in<WAVE_SCOPE>(address);
}

template <typename Number>
BT_DEVICE Number load_shared(const Number *address)
{
    return load_in<GROUP_SCOPE>(address);
}

template <typename Number>
BT_DEVICE void store_shared(Number *address, Number value)
{
    store_in<GROUP_SCOPE>(address, value);
}

template <typename Number>
BT_DEVICE Number device_add(Number *address, Number value)
{
    return BT_ATOMIC(fetch_add)(address, value, __ATOMIC_RELAXED, DEVICE_SCOPE);
}

BT_DEVICE void device_min(uint32_t *address, uint32_t value)
{
    BT_ATOMIC(fetch_min)(address, value, __ATOMIC_RELAXED, DEVICE_SCOPE);
}

BT_DEVICE void device_max(uint64_t *address, uint64_t value)
{
    BT_ATOMIC(fetch_max)(address, value, __ATOMIC_RELAXED, DEVICE_SCOPE);
}

BT_DEVICE int32_t shared_swap_if(int32_t *address, int32_t expected, int32_t value)
{
    return swap_in<GROUP_SCOPE>(address, expected, value);
}

BT_DEVICE void shared_add(uint64_t *address, uint64_t value)
{
    BT_ATOMIC(fetch_add)(address, value, __ATOMIC_RELAXED, GROUP_SCOPE);
}

BT_DEVICE void shared_max(uint64_t *address, uint64_t value)
{
    BT_ATOMIC(fetch_max)(address, value, __ATOMIC_RELAXED, GROUP_SCOPE);
}

// These chips have several L2 caches, which a device-scope fence writes back or empties whole.
BT_DEVICE bool flags_are_relaxed()
{
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
    return true;
#else
    return false;
#endif
}

BT_DEVICE void fence_release_group()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
}
BT_DEVICE void fence_acquire_group()
{
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
BT_DEVICE void fence_acquire_device()
{
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

// Relies on gfx9's one counter for loads and stores; no other target has relaxed flags. Written as
// assembly because the compiler may drop a wait that it takes for redundant.
BT_DEVICE void wait_for_stores()
{
#ifdef __GFX9__
    asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
#endif
}

BT_DEVICE void fence_release_device()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
    if (flags_are_relaxed()) {
        wait_for_stores(); // some LLVM releases omit the wait after the L2 write-back
    }
}

// Without a pause, polling waves can starve the one that they wait for.
BT_DEVICE void keep_waiting(int /*row*/)
{
    __builtin_amdgcn_s_sleep(1);
}
