// Finding a lane's terms in a packed slice, and the forms in which coefficients are stored.
#pragma once

#include "common/gpu/number.h"
#include "precond/object/gpu/layout.h"
#include "schedule/gpu/slice_lanes.h"

#include <string.h>

BT_DEVICE bt_slice slice_of(const bt_packed_slice &packed)
{
    return {packed.first_slot, 0, packed.nodes, packed.lanes_log2};
}

// The number of each of the lane's first terms, or -1.
BT_DEVICE void find_terms(const bt_packed_slice &slice, int32_t *terms)
{
    int32_t first = slice.first_term;
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        const wave_mask mask = (wave_mask)slice.has_term[k];
        const wave_mask own = (wave_mask)1 << lane_id();
        terms[k] = mask & own ? first + count_bits(mask & (own - 1)) : -1;
        first += count_bits(mask);
    }
}

// Where the terms after those end.
BT_DEVICE int32_t end_of_long_terms(const bt_packed_layout &layout, int64_t index,
                                    const bt_packed_slice &slice)
{
    return slice.traits & BT_IS_LONG ? layout.slices[index + 1].first_term : 0;
}

// Compact storage keeps the upper half of a double. Unlike a float, that has the double's whole
// range.
BT_DEVICE uint32_t compacted(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (uint32_t)((bits >> 32) + (is_finite(value) ? bits >> 31 & 1 : 0));
}

BT_DEVICE double expanded(uint32_t half)
{
    const uint64_t bits = (uint64_t)half << 32;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

template <typename T>
constexpr bool HAS_COMPACT_FORM = sizeof(real_of<T>) == sizeof(double);

template <bool ONCE, typename Word>
BT_DEVICE Word load_word(const void *words, int32_t index)
{
    const Word *address = static_cast<const Word *>(words) + index;
    return ONCE ? load_once(address) : *address;
}

template <bool COMPACT, typename T>
BT_DEVICE T load_coefficient(const void *coefficients, int32_t term)
{
    if constexpr (!COMPACT) {
        return static_cast<const T *>(coefficients)[term];
    } else if constexpr (sizeof(T) == sizeof(double)) {
        return expanded(load_word<true, uint32_t>(coefficients, term));
    } else {
        const uint64_t both = load_word<true, uint64_t>(coefficients, term);
        return {expanded((uint32_t)both), expanded((uint32_t)(both >> 32))};
    }
}

template <typename T>
BT_DEVICE void store_coefficient(void *coefficients, bool compact, int32_t term, T value)
{
    if (!HAS_COMPACT_FORM<T> || !compact) {
        static_cast<T *>(coefficients)[term] = value;
    } else if (sizeof(T) == sizeof(double)) {
        static_cast<uint32_t *>(coefficients)[term] = compacted(real_part(value));
    } else {
        static_cast<uint64_t *>(coefficients)[term] =
            (uint64_t)compacted(imaginary_part(value)) << 32 | compacted(real_part(value));
    }
}
