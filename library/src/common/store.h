// Where analyses live: in an info, a matrix descriptor or a staged descriptor. Plans never change,
// so stores share them by reference count.
#pragma once

#include "analysis/plan.h"
#include "common/matrix.h"
#include "common/pivot_log.h"

#include <stdatomic.h>

typedef enum {
    BT_SLOT_LOWER,
    BT_SLOT_UPPER,
    BT_SLOT_LOWER_TRANSPOSED,
    BT_SLOT_UPPER_TRANSPOSED,
    BT_SLOT_ILU,
    BT_SLOT_HERMITIAN,
    BT_SLOT_COUNT
} bt_slot;

static inline bt_slot bt_solve_slot(bool upper, rocsparse_operation operation)
{
    if (operation == rocsparse_operation_none) {
        return upper ? BT_SLOT_UPPER : BT_SLOT_LOWER;
    }
    return upper ? BT_SLOT_UPPER_TRANSPOSED : BT_SLOT_LOWER_TRANSPOSED;
}

static inline bool bt_is_factor_slot(bt_slot slot)
{
    return slot == BT_SLOT_ILU || slot == BT_SLOT_HERMITIAN;
}

// One of the two plans, and what it was made for.
typedef struct {
    atomic_int users;
    bt_plan *solve;
    bt_factor_plan *factor;
    bt_format format;
    int64_t rows;
    int64_t entries;
    int block_dim;
    uint64_t edition;
} bt_analysis;

// All zero is an empty store.
typedef struct bt_store {
    bt_analysis *slots[BT_SLOT_COUNT];
    bt_pivot_log pivots;
} bt_store;

// Where an analysis may be found rather than made. None: it is always made.
typedef struct {
    const bt_store *stores;
    int count;
} bt_lenders;

// Whether running the analysis on this matrix stays within the matrix's arrays.
bool bt_analysis_fits(const bt_analysis *analysis, const bt_matrix *matrix);

// Fills one slot of an empty store, and for a factorization the lower slot too. Blocks. The caller
// clears the store after a failure.
rocsparse_status bt_store_fill(bt_store *store, const bt_queue *queue, const bt_matrix *matrix,
                               bt_slot slot, bt_lenders lenders);

// Gives `store` every analysis that `source` has, in place of its own.
void bt_store_share(bt_store *store, const bt_store *source);

// Safe while work is queued.
void bt_store_clear(bt_store *store);
