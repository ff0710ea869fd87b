// Copies a factor's values into its sweep, in the form that sweep.h describes.
#pragma once

#include "common/cpu/blocks.h"
#include "precond/object/cpu/sweep_walk.h"

typedef struct {
    bt_triangular_factor factor;
    bool descends;
    scalar *next;         // value of the sweep
    const scalar *scales; // of the present row, if they also apply to its coefficients
} value_packer;

// Of the triangle that is solved with, that is after any transposition.
BT_INLINE scalar factor_entry(int64_t dim, const bt_triangular_factor *factor, int64_t position,
                              int64_t down, int64_t across)
{
    const scalar *block = (const scalar *)factor->values + (position * dim * dim);
    return conjugate_if(factor->conjugate,
                        block[factor->transposed ? (across * dim) + down : (down * dim) + across]);
}

// The rows first ... end - 1 of one column of a block.
BT_INLINE void pack_column(int64_t dim, value_packer *out, int64_t position, int64_t across,
                           int64_t first, int64_t end)
{
    for (int64_t down = first; down < end; down++) {
        const scalar value = factor_entry(dim, &out->factor, position, down, across);
        *out->next++ = out->scales != NULL ? multiply(out->scales[down], value) : value;
    }
}

// `positions` are those of the row's blocks, or NULL where these lead up to its diagonal.
BT_INLINE void pack_values_of_row(int64_t dim, value_packer *out, int32_t row, int64_t length,
                                  const int32_t *positions)
{
    const bt_triangular_factor *factor = &out->factor;
    const int64_t diagonal = factor->pattern.diagonals[row];
    out->scales = factor->diagonal == BT_STORED_DIAGONAL ? out->next : NULL;
    for (int64_t k = 0; k < dim && factor->diagonal != BT_UNIT_DIAGONAL; k++) {
        *out->next++ = divide(1, factor_entry(dim, factor, diagonal, k, k));
    }
    for (int64_t k = 0; k < length; k++) {
        const int64_t position = positions != NULL ? positions[k]
                                 : out->descends   ? diagonal + length - k
                                                   : diagonal - length + k;
        for (int64_t across = 0; across < dim; across++) {
            pack_column(dim, out, position, across, 0, dim);
        }
    }
    for (int64_t turn = 0; turn < dim - 1; turn++) {
        out->descends ? pack_column(dim, out, diagonal, dim - 1 - turn, 0, dim - 1 - turn)
                      : pack_column(dim, out, diagonal, turn, turn + 1, dim);
    }
}

// `given` may be NULL, for no permutation.
BT_INLINE void pack_permutation(int64_t dim, const int32_t *given, int32_t row, int32_t *packed)
{
    for (int64_t k = 0; k < dim; k++) {
        packed[k] = given != NULL ? given[(row * dim) + k] : (int32_t)((row * dim) + k);
    }
}

// The processor's own prefetching loses track of rows that are taken out of order.
BT_INLINE void prefetch_row(int64_t dim, const bt_sweep *sweep, int64_t place)
{
    const bt_triangular_factor *factor = &sweep->factor;
    __builtin_prefetch((const scalar *)factor->values +
                       (factor->pattern.diagonals[sweep->rows[place]] * dim * dim));
}

BT_INLINE void refresh_groups(int64_t dim, const bt_apply_spec *spec, const bt_sweep *sweep,
                              bt_sweep_segment segment)
{
    int64_t place = segment.first_row;
    int64_t need = segment.first_need;
    value_packer out = {sweep->factor, sweep->descends,
                        (scalar *)sweep->values + bt_sweep_values(sweep, place, need), NULL};
    for (const bt_row_group *group = sweep->groups + segment.first_group; group->count > 0;
         group++) {
        const int64_t length = group->length & ~BT_CHAINED;
        for (const int64_t end = place + group->count; place < end; place++) {
            const int32_t row = sweep->rows[place];
            prefetch_row(dim, sweep, place + BT_SWEEP_ROWS_AHEAD);
            pack_values_of_row(dim, &out, row, length,
                               sweep->positions != NULL ? sweep->positions + need : NULL);
            need += length;
            prefetch_values(out.next, 1);
            if (sweep->inputs != NULL) {
                pack_permutation(dim, spec->input_rows, row, sweep->inputs + (place * dim));
            }
            if (sweep->outputs != NULL) {
                pack_permutation(dim, spec->output_rows, row, sweep->outputs + (place * dim));
            }
        }
    }
}

void BT_INSTANCE(bt_refresh_segment)(const bt_apply_spec *spec, const bt_sweep *sweep,
                                     bt_sweep_segment segment)
{
    sweep->dim == 1 ? refresh_groups(1, spec, sweep, segment)
                    : BT_CALL_FOR_BLOCK(refresh_groups, sweep->dim, spec, sweep, segment);
}
