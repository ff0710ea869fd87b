// Where the plans that analyses make are kept: in an info, a matrix descriptor or a staged
// descriptor. Plans never change, so stores share them by reference count.
#pragma once

#include "api/matrix.h"
#include "api/pivot_log.h"
#include "conversion/kept_pattern.h"
#include "level2/plan.h"
#include "precond/factor.h"

#include <stdatomic.h>

// A store holds one plan of each kind.
typedef enum {
    BT_LOWER_PLAN,
    BT_UPPER_PLAN,
    BT_LOWER_TRANSPOSED_PLAN,
    BT_UPPER_TRANSPOSED_PLAN,
    BT_ILU_PLAN,
    BT_HERMITIAN_PLAN,
    BT_PLAN_KIND_COUNT
} bt_plan_kind;

static inline bt_plan_kind bt_solve_plan_kind(bool upper, rocsparse_operation operation)
{
    if (operation == rocsparse_operation_none) {
        return upper ? BT_UPPER_PLAN : BT_LOWER_PLAN;
    }
    return upper ? BT_UPPER_TRANSPOSED_PLAN : BT_LOWER_TRANSPOSED_PLAN;
}

static inline bool bt_is_factor_plan(bt_plan_kind kind)
{
    return kind == BT_ILU_PLAN || kind == BT_HERMITIAN_PLAN;
}

// A plan for solves or one for factorizations, and what it was made for.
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
} bt_stored_plan;

// A graph holds the addresses of the plan that it captured, which must therefore survive a new
// analysis of the same pattern. So once a plan of some kind has been captured, each later analysis
// of that kind keeps the plan in place if it recognizes the pattern, and else copies the new one.
// The first plan has no copy to compare with, so it stays until the store is cleared. Callers
// without graphs pay for none of this.
typedef struct {
    bool captured;
    bt_kept_pattern copy;
    bt_stored_plan *first;
} bt_graph_hold;

// All zero is an empty store.
typedef struct bt_store {
    bt_stored_plan *plans[BT_PLAN_KIND_COUNT];
    bt_graph_hold holds[BT_PLAN_KIND_COUNT];
    bt_pivot_log pivots;
} bt_store;

// Where a plan may be found rather than made. None: it is always made.
typedef struct {
    const bt_store *stores;
    int count;
} bt_lenders;

// Whether running the plan on this matrix stays within the matrix's arrays.
bool bt_stored_plan_fits(const bt_stored_plan *analysis, const bt_matrix *matrix);

// The first row without a diagonal entry, or BT_NO_PIVOT.
uint32_t bt_stored_plan_missing_diagonal(const bt_stored_plan *plan);

// Fails if the store has plans of another device.
rocsparse_status bt_store_check_device(const char *caller, const bt_store *store, int device);

// Gives the empty store `fresh` the plan of this kind that is to go into `store`. Blocks.
// The caller clears `fresh` whatever the status.
rocsparse_status bt_store_fill(bt_store *fresh, const bt_store *store, const bt_queue *queue,
                               const bt_matrix *matrix, bt_plan_kind kind, bt_lenders lenders);

// Puts what bt_store_fill has made in its place. Cannot fail.
void bt_store_adopt(bt_store *store, bt_store *fresh);

// Gives `store` every plan that `source` has, in place of any that no graph has captured.
void bt_store_share(bt_store *store, const bt_store *source);

// Drops the other plans. For a store whose plans no graph can have captured.
void bt_store_keep_only(bt_store *store, bt_plan_kind kept);

// Safe while work is queued.
void bt_store_clear(bt_store *store);
