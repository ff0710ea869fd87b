// Plans: what the analysis of a square pattern leaves behind. A plan never changes, and holds no
// pointer into the caller's arrays or into another plan.
#pragma once

#include "common/pivots.h"
#include "common/runtime.h"

BT_BEGIN_C

typedef struct {
    bool upper;      // the triangle of the stored matrix, before any transposition
    bool transposed; // serves the conjugate transpose too
} bt_triangle;

typedef struct {
    int64_t rows;
    int64_t entries;      // of the whole pattern
    int64_t dependencies; // entries strictly inside the triangle
    int64_t levels;
    int64_t longest_row;       // most dependencies of one row
    uint32_t missing_diagonal; // the first such row, or BT_NO_PIVOT
    size_t bytes;              // of device memory
} bt_plan_facts;

// For solves with one triangle: any value type, block size, diagonal type, column and batch count.
typedef struct bt_plan bt_plan;

// Blocks. Needs at least one row. Columns may be unsorted. Gives invalid_value for broken
// structure (pointers that fall or disagree with the entry count, an index out of range or
// repeated), which it leaves to faults.h to log, and invalid_size for what cannot be held.
rocsparse_status bt_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                bt_triangle triangle, bt_plan **plan);
const bt_plan_facts *bt_plan_describe(const bt_plan *plan);

// Takes NULL. Safe while work that uses the plan is queued.
void bt_plan_destroy(bt_plan *plan);

// For factorizations of one CSR pattern with one block size.
typedef struct bt_factor_plan bt_factor_plan;

// Blocks. `lower` is the pattern's plan for its untransposed lower triangle, and lends its levels.
// A Hermitian plan serves IC0 and ILDLT0, the other kind ILU0. Gives requires_sorted_storage for
// unsorted columns, and invalid_value for broken structure or levels that do not fit the pattern.
rocsparse_status bt_factor_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                       const bt_plan *lower, bool hermitian, int block_dim,
                                       bt_factor_plan **plan);
void bt_factor_plan_destroy(bt_factor_plan *plan);

BT_END_C
