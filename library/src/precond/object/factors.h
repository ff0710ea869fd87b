// Factors that the object owns, computed or given, and the way from the caller's values to them.
#pragma once

#include "precond/factor.h"
#include "precond/object/apply.h"
#include "precond/object/steps/steps.h"

enum { BT_LOWER_FACTOR, BT_UPPER_FACTOR, BT_FACTOR_COUNT };

// One of the caller's value arrays, and the owned pattern that it fills.
typedef struct {
    bt_value_work work; // no rows: there is no such array
    size_t given_bytes;
    void *staging; // for values that come from the host; NULL if they do not
    // For naming a row as the caller does.
    int base;
    int block_size;
} bt_factor_array;

// All zero is empty.
typedef struct {
    bt_factor_kind form; // L U, L L^H or L D L^H
    int sign;            // that every pivot must have; 0: any
    // Computed factors, and Hermitian ones, lie together in the first.
    bt_factor_array arrays[BT_FACTOR_COUNT];
    bt_factor_plan *plan; // NULL: they are given
    void *scratch;
    bt_call_record *record;
    // F(i, j) stands for A(row_order[i], column_order[j]), in scalar rows. NULL: no permutation.
    int32_t *row_order;
    int32_t *column_order;
    bool raises_shift;
    bool ran_out_of_shifts; // in the latest attempt that could raise one
    void *scaled;           // L D or L sqrt(D), once a part of L D L^H has been asked for
    bt_arena memory;
} bt_factors;

// Any array that there is.
static inline const bt_value_work *bt_some_array(const bt_factors *factors)
{
    const bool has_lower = factors->arrays[BT_LOWER_FACTOR].work.pattern.rows > 0;
    return &factors->arrays[has_lower ? BT_LOWER_FACTOR : BT_UPPER_FACTOR].work;
}

static inline int64_t bt_scalar_rows(const bt_value_work *work)
{
    return (int64_t)work->pattern.rows * work->given.block_dim;
}

static inline int64_t bt_scalar_count(const bt_value_work *work)
{
    return (int64_t)work->pattern.entries * work->given.block_dim * work->given.block_dim;
}

// Gives an array, whose pattern and given values are set, the rest of its memory.
rocsparse_status bt_factor_array_open(bt_factors *factors, bt_factor_array *array, bool on_host);

// Computes the factors from `values`, which has a pointer for each array, and raises the shift
// until they are sound, if it may. Blocks, unless it is captured: it then keeps the shift, and
// cannot judge. `from_host` says whether arrays with staging are to use it.
rocsparse_status bt_factors_fill(const bt_queue *queue, bt_factors *factors,
                                 const void *const values[BT_FACTOR_COUNT], bool from_host);

// Blocks. Fails, and names the row, if the latest values were not usable. Gives zero_pivot for any
// breakdown.
rocsparse_status bt_factors_judge(const bt_queue *queue, const bt_factors *factors);

// Passes on a status, and puts the name of a given factor before the cause of a failure.
rocsparse_status bt_blame_factor(int which, rocsparse_status status);

// The factor as it stands in M, or its share of the whole L D L^H, which needs no second copy.
// Blocks and allocates at the first call for a part of L D L^H.
rocsparse_status bt_factors_part(const bt_queue *queue, bt_factors *factors, int which, bool alone,
                                 bt_triangular_factor *part);

void bt_factors_free(bt_factors *factors);
