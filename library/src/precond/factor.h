// Incomplete factorizations in place, as every back end offers them.
#pragma once

#include "runtime/device.h"
#include "schedule/triangle_facts.h"

BT_BEGIN_C

// For factorizations of one CSR pattern with one block size.
typedef struct bt_factor_plan bt_factor_plan;

// Blocks. A Hermitian plan serves IC0 and ILDLT0, the other kind ILU0. Gives invalid_value for
// broken structure, and otherwise requires_sorted_storage for unsorted columns. It leaves both to
// faults.h to log.
rocsparse_status bt_factor_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                       bool hermitian, int block_dim, bt_factor_plan **plan);

// The first row without one, or BT_NO_PIVOT.
uint32_t bt_factor_plan_missing_diagonal(const bt_factor_plan *plan);

// Of device memory.
size_t bt_factor_plan_bytes(const bt_factor_plan *plan);

void bt_factor_plan_destroy(bt_factor_plan *plan);

typedef enum { BT_ILU0, BT_IC0, BT_ILDLT0 } bt_factor_kind;

typedef struct {
    bt_factor_kind kind;
    bt_values values;         // with the plan's block size
    bt_scalar near_tolerance; // near_zero is recorded for every block size
    bool boost;               // never set for IC0
    bt_scalar boost_tolerance;
    bt_scalar boost_value;
    void *diagonal;          // ILDLT0: NULL, or reals that receive D, instance after instance
    int64_t batch;           // at least 1; instances do not overlap
    bt_call_record *records; // reset, then filled
    void *scratch;           // of any alignment and content
} bt_factor_args;

// Positive.
size_t bt_factor_scratch_bytes(const bt_shape *shape);

// Asynchronous; never allocates. A row stops at a zero or missing pivot: what is left of it keeps
// its current values in ILU0, and its original ones (but for the diagonal) in IC0 and ILDLT0. That
// is promised for scalar rows of up to 128 entries; other rows just never divide by the zero.
rocsparse_status bt_factor(const bt_queue *queue, const bt_factor_plan *plan,
                           const bt_factor_args *args);

BT_END_C
