// A sum whose bits do not depend on the order of its terms, although threads add them atomically.
// A first pass finds the largest exponent. A second adds the terms as fixed-point numbers below it,
// in two words of `width` bits each, and integer addition is associative.
#pragma once

#include "common/gpu/handoff.h"
#include "level2/gpu/product_kernels.h"

// A finite number's rank is its exponent field, so it is below 2^(rank - RANK_OF_HALF).
constexpr int RANK_OF_HALF = 1022;
constexpr uint64_t PLUS_INFINITY = 0x7ff;
constexpr uint64_t MINUS_INFINITY = 0x800;
constexpr uint64_t NOT_A_NUMBER = 0x801;

BT_DEVICE uint64_t rank_of(double term)
{
    uint64_t bits = 0;
    memcpy(&bits, &term, sizeof bits);
    if (is_finite(term)) {
        return bits >> 52 & PLUS_INFINITY;
    }
    return term > 0 ? PLUS_INFINITY : term < 0 ? MINUS_INFINITY : NOT_A_NUMBER;
}

BT_DEVICE double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + RANK_OF_HALF + 1) << 52;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

// In two steps, since the power itself may be out of range.
BT_DEVICE double shifted(double value, int exponent)
{
    return value * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

BT_DEVICE void rank_term(bt_product_tally *tally, double term)
{
    device_max(&tally->rank, rank_of(term));
}

// Where the rank is not finite, `high` counts the terms that make the sum a NaN.
BT_DEVICE void add_term(bt_product_tally *tally, double term, int width)
{
    const uint64_t rank = tally->rank;
    if (rank >= PLUS_INFINITY) {
        if (!is_finite(term) && rank_of(term) != rank) {
            device_add(&tally->high, (uint64_t)1);
        }
        return;
    }
    const double scaled = shifted(term, width + RANK_OF_HALF - (int)rank);
    const int64_t high = (int64_t)scaled;
    const int64_t low = (int64_t)((scaled - (double)high) * power_of_two(width));
    device_add(&tally->high, (uint64_t)high);
    if (low != 0) {
        device_add(&tally->low, (uint64_t)low);
    }
}

BT_DEVICE double sum_of(const bt_product_tally &tally, int width)
{
    if (tally.rank >= PLUS_INFINITY) {
        const double infinity = tally.rank == PLUS_INFINITY ? INFINITY : -INFINITY;
        return tally.rank == NOT_A_NUMBER || tally.high != 0 ? (double)NAN : infinity;
    }
    const double scaled =
        (double)(int64_t)tally.high + (double)(int64_t)tally.low * power_of_two(-width);
    return shifted(scaled, (int)tally.rank - RANK_OF_HALF - width);
}
