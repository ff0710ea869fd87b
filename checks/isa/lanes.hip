// Sums for test_lanes.py, each named after its type's bits, its stride and its end.
#include "common/gpu/wave.h"

using real_32 = float;
using real_64 = double;

#define SUM(bits, stride, end)                                                                     \
    extern "C" __global__ __launch_bounds__(BT_GROUP_SIZE) void sum_##bits##_##stride##_##end(     \
        real_##bits *values)                                                                       \
    {                                                                                              \
        values[thread_id()] = wave_sum(values[thread_id()], stride, end);                          \
    }
#define SUMS(stride, end) SUM(32, stride, end) SUM(64, stride, end)

SUMS(1, 2)
SUMS(2, 4)
SUMS(4, 8)
SUMS(8, 16)
SUMS(16, 32)
SUMS(1, 16)
SUMS(2, 16)
SUMS(1, 32)

// The mirror alone reads lane ^ 7.
extern "C" __global__ __launch_bounds__(BT_GROUP_SIZE) void wrong_32_4_8(int *values)
{
    const int word = values[thread_id()];
    const float other = __builtin_bit_cast(float, move_in_row<DPP_XOR_7>(word));
    values[thread_id()] = __builtin_bit_cast(int, __builtin_bit_cast(float, word) + other);
}
