// How far scalar factors are from the fixed point that defines ILU0: A = L U on A's pattern.
#pragma once

#include "runtime/arena.h"

BT_BEGIN_C

// Maximum norms, over that of A. Each is NaN if any of its entries is.
typedef struct {
    double correction; // what a sweep of the fixed-point iteration would add to the factors
    double residual;   // A - L U
} bt_factor_norms;

// Blocks. The pattern is square CSR with 32-bit indices, sound and sorted, with its whole diagonal.
rocsparse_status bt_measure_factors(bt_arena *arena, const bt_pattern *pattern, const bt_values *a,
                                    const void *factors, bt_factor_norms *norms);

BT_END_C
