// Searching index arrays in kernels. Broken contents give wrong answers, never a wild access.
#pragma once

#include "common/gpu/wave.h"

// The first position in [first, end) whose index is at least `wanted`, or `end`.
BT_DEVICE int64_t first_at_least(bt_indices sorted, int64_t first, int64_t end, int64_t wanted)
{
    while (first < end) {
        const int64_t middle = first + (end - first) / 2;
        if (index_at(sorted, middle) < wanted) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

// Which of `count` rows (or columns) holds the entry at `position`.
BT_DEVICE int64_t owner_of(bt_indices pointers, int64_t count, int base, int64_t position)
{
    return first_at_least(pointers, 1, count, position + base + 1) - 1;
}

// Counted from zero, and unchecked. Padding in ELL has a negative column.
struct coordinates {
    int64_t row;
    int64_t column;
};

// An index counted from zero; -1 for any below the base.
BT_DEVICE int64_t from_zero(bt_indices indices, int64_t position, int base)
{
    return larger(index_at(indices, position), (int64_t)base - 1) - base;
}

BT_DEVICE coordinates coordinates_of(const bt_pattern &pattern, int64_t position)
{
    const int64_t minor = from_zero(pattern.minor, position, pattern.base);
    switch (pattern.format) {
    case BT_CSR:
        return {owner_of(pattern.major, pattern.rows, pattern.base, position), minor};
    case BT_CSC:
        return {minor, owner_of(pattern.major, pattern.columns, pattern.base, position)};
    case BT_COO:
        return {from_zero(pattern.major, position, pattern.base), minor};
    default:
        return {position % pattern.rows, minor};
    }
}

// The entries of one row (or column); empty where its pointers are broken.
struct entry_range {
    int64_t first;
    int64_t end;
    bool broken;
};

BT_DEVICE int64_t length_of(entry_range range)
{
    return range.end - range.first;
}

BT_DEVICE entry_range entries_of(bt_indices pointers, int64_t count, int64_t entries, int base,
                                 int64_t row)
{
    const int64_t first = from_zero(pointers, row, base);
    const int64_t end = from_zero(pointers, row + 1, base);
    if (first < 0 || first > end || end > entries || (row == 0 && first != 0) ||
        (row == count - 1 && end != entries)) {
        return {0, 0, true};
    }
    return {first, end, false};
}
