// Threads, waves and workgroups, as kernels see them. The build picks <target.h>, which gives:
//
//   BT_KERNEL, BT_DEVICE         declare a kernel and a function that kernels call
//   BT_CROWDED_KERNEL(groups)    a kernel that should leave registers for this many workgroups
//   BT_SHARED(type, name, count) an uninitialized array in the workgroup's shared memory
//   BT_SIZED_SHARED(name)        likewise, of uint64_t, with the size that the launch asks for
//   BT_UNROLL, BT_KEEP_LOOP      unroll the loop after them, or never do
//   BT_KERNEL_OF(kernel)         the bt_kernel to launch
//   rough_inverse_root(value)    right in 19 bits, for a normal positive value
//   wave_size, thread_id, group_id, group_count, lowest_bit, count_bits
//   wave_ballot, wave_any, wave_read(value, lane), wave_barrier   every lane of the wave calls them
//   group_barrier                every thread of the workgroup calls it
//   counted_barrier              the same, but each wave may call it from a place of its own
//   wave_uniform(value)          tells the compiler that all lanes have this value
//   computed_now(value)          keeps the compiler from putting its computation off past a wait
//   load_once(address)           of constant data, which the caches are to evict first
//   load_hint(address)           of a word that atomics change, where an old value only costs time
//   wave_mask                    an unsigned type with a bit for each lane
//   rough_reciprocal(value)      right in 19 bits, for a value far from both ends of the range
//
// All barriers order shared memory among the threads that meet at them.
#pragma once

#include <target.h>

// Both return what they are given, and keep the compiler from holding what follows from it in
// registers any earlier than this point. `arguments` must be the kernel's own.
#ifndef BT_HAS_SCALAR_REGISTERS
BT_DEVICE int afresh(int value)
{
    return value;
}

template <typename Arguments>
BT_DEVICE const Arguments &arguments_afresh(const Arguments &arguments)
{
    return arguments; // NOLINT(bugprone-return-const-ref-from-parameter): never a temporary
}

// Computes an expression of the arguments once, for all the branches after it that repeat it.
template <typename Number>
BT_DEVICE void have_ready(Number /*value*/)
{
}
#endif

// A shared address numbers a byte of the sized shared memory, and is never 0. Every lane of the
// wave asks for the first.
#ifndef BT_HAS_SHARED_ADDRESSES
BT_DEVICE uint32_t first_shared_address()
{
    return sizeof(uint64_t);
}

template <typename T>
BT_DEVICE T &shared_at(uint32_t address)
{
    BT_SIZED_SHARED(memory);
    return *reinterpret_cast<T *>(reinterpret_cast<char *>(memory) +
                                  (address - first_shared_address()));
}

template <typename Real>
BT_DEVICE void load_shared_at(uint32_t address, Real &value)
{
    value = shared_at<Real>(address);
}

template <typename Real>
BT_DEVICE void store_shared_at(uint32_t address, Real value)
{
    shared_at<Real>(address) = value;
}
#endif

BT_DEVICE int lane_id()
{
    return thread_id() & (wave_size() - 1);
}
BT_DEVICE int wave_id()
{
    return thread_id() / wave_size();
}
BT_DEVICE int waves_per_group()
{
    return BT_GROUP_SIZE / wave_size();
}

// wave_read_across reads lane ^ distance, for a power of two that is known when compiling. It is
// cheaper than wave_read where the distance is near. Every lane of the wave calls it.
#ifndef BT_HAS_LANE_MOVES
BT_DEVICE bool is_near(int distance)
{
    return wave_size() == 64 && distance < 16; // so the emulator's wide waves take gfx9's paths
}

template <typename Number>
BT_DEVICE Number wave_read_across(Number value, int distance)
{
    return wave_read(value, lane_id() ^ distance);
}
#endif

// For kernels that never wait. The trip count differs between lanes.
#define BT_FOR_EACH(item, count)                                                                   \
    for (int64_t item = group_id() * BT_GROUP_SIZE + thread_id(); (item) < (count);                \
         (item) += group_count() * BT_GROUP_SIZE)

template <typename Number>
BT_DEVICE Number smaller(Number a, Number b)
{
    return b < a ? b : a;
}

template <typename Number>
BT_DEVICE Number larger(Number a, Number b)
{
    return b > a ? b : a;
}

// Sums over the lanes whose numbers differ only in the bits of [stride, end), both powers of two.
// Each of them gets the sum, with the same bits.
template <typename Number>
BT_DEVICE Number wave_sum(Number value, int stride, int end)
{
    if (is_near(1)) {
        BT_UNROLL
        for (int log2 = 0; log2 < lowest_bit(wave_size()); log2++) {
            if (1 << log2 >= end) {
                break;
            }
            if (1 << log2 >= stride) {
                value = value + wave_read_across(value, 1 << log2);
            }
        }
        return value;
    }
    for (; stride < end; stride *= 2) {
        value = value + wave_read(value, lane_id() ^ stride);
    }
    return value;
}

template <typename Number>
BT_DEVICE Number wave_max(Number value)
{
    for (int stride = 1; stride < wave_size(); stride *= 2) {
        value = larger(value, wave_read(value, lane_id() ^ stride));
    }
    return value;
}

BT_DEVICE int64_t index_at(bt_indices indices, int64_t position)
{
    return indices.wide ? static_cast<const int64_t *>(indices.data)[position]
                        : static_cast<const int32_t *>(indices.data)[position];
}

BT_DEVICE uint64_t low_bits(uint64_t bits, int count)
{
    return bits & (((uint64_t)1 << count) - 1);
}

// Takes the fastest-running digit, of base `count`, off a work item's number.
BT_DEVICE int64_t take_digit(int64_t &number, int64_t count)
{
    if (count == 1) {
        return 0; // spares the usual case a 64-bit division
    }
    const int64_t digit = number % count;
    number /= count;
    return digit;
}
