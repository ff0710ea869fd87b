// Reading the caller's values through origins.
#pragma once

#include "common/item.h"
#include "precond/object/steps/steps.h"

// One scalar of an owned pattern's blocks, which are stored by rows.
typedef struct {
    int32_t entry;
    int down;
    int across;
} scalar_place;

BT_STEP scalar_place place_of_scalar(int dim, int64_t scalar)
{
    scalar_place place = {(int32_t)scalar, 0, 0};
    if (dim > 1) {
        place.entry = (int32_t)(scalar / ((int64_t)dim * dim));
        const uint32_t within = (uint32_t)(scalar - (int64_t)place.entry * dim * dim);
        place.down = (int)(within / (uint32_t)dim); // far faster in 32 bits
        place.across = (int)(within % (uint32_t)dim);
    }
    return place;
}

BT_STEP int64_t scalar_at(int dim, int32_t entry, int down, int across)
{
    return ((int64_t)entry * dim + down) * dim + across;
}

BT_STEP any_value value_from(const bt_given_values *given, int32_t origin, bool is_diagonal_block,
                             int down, int across)
{
    any_value value = {0, 0};
    if (origin == BT_ZERO_ORIGIN) {
        return value;
    }
    const bool unstored = is_diagonal_block && given->stored != BT_BOTH_HALVES &&
                          (given->stored == BT_LOWER_HALF ? across > down : across < down);
    const bool mirrored = origin < 0 || unstored;
    const bool swapped = mirrored != given->column_major_blocks;
    value = load_any(given->values, given->type,
                     scalar_at(given->block_dim, origin < 0 ? ~origin : origin,
                               swapped ? across : down, swapped ? down : across));
    value.im = mirrored && given->conjugates_mirrors ? -value.im : value.im;
    return value;
}

// The diagonal entry of a scalar row.
BT_STEP any_value given_diagonal(const bt_given_values *given, const bt_owned_pattern *pattern,
                                 int32_t block_row, int down)
{
    return value_from(given, pattern->origins[pattern->diagonals[block_row]], true, down, down);
}
