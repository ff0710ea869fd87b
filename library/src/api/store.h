// Where analyses live: in an info, a matrix descriptor or a staged descriptor. Plans never change,
// so stores share them by reference count.
#pragma once

#include "api/matrix.h"
#include "api/pivot_log.h"
#include "precond/factor.h"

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
    int device;
    uint64_t edition;
} bt_analysis;

// A graph holds the addresses of the analysis that it captured, which must therefore survive a new
// analysis of the same pattern. So once a slot has been captured, its analyses come with a copy of
// their pattern, and an equal pattern keeps the one in place. The first has no copy to compare, and
// stays until the store is cleared. Callers without graphs pay for none of this.
typedef struct {
    bool captured;
    bt_pattern pattern; // on the host
    bt_analysis *first;
} bt_graph_hold;

// All zero is an empty store.
typedef struct bt_store {
    bt_analysis *slots[BT_SLOT_COUNT];
    bt_graph_hold holds[BT_SLOT_COUNT];
    bt_pivot_log pivots;
} bt_store;

// Where an analysis may be found rather than made. None: it is always made.
typedef struct {
    const bt_store *stores;
    int count;
} bt_lenders;

// Whether running the analysis on this matrix stays within the matrix's arrays.
bool bt_analysis_fits(const bt_analysis *analysis, const bt_matrix *matrix);

// Fails if the store has analyses of another device.
rocsparse_status bt_store_check_device(const char *caller, const bt_store *store, int device);

// Fills one slot of the empty store `fresh`, and for a factorization the lower slot too, with what
// is to go into `store`. Blocks. The caller clears `fresh` whatever the status.
rocsparse_status bt_store_fill(bt_store *fresh, const bt_store *store, const bt_queue *queue,
                               const bt_matrix *matrix, bt_slot slot, bt_lenders lenders);

// Puts what bt_store_fill has made in its place. Cannot fail.
void bt_store_adopt(bt_store *store, bt_store *fresh);

// Gives `store` every analysis that `source` has, in place of any that no graph has captured.
void bt_store_share(bt_store *store, const bt_store *source);

// Safe while work is queued.
void bt_store_clear(bt_store *store);
