// Plans as they lie in device memory. A row's slot is its place in level order.
#pragma once

#include "analysis/gpu/border_layout.h"
#include "analysis/gpu/flow_layout.h"
#include "analysis/gpu/forecast.h"
#include "analysis/plan.h"
#include "common/gpu/arrays.h"
#include "common/gpu/blocks.h"

// Enough for the log2 of a row's lanes.
enum { BT_LANE_BITS = 3 };

typedef struct {
    int64_t start; // the row's diagonal in `entries`; its dependencies follow, the nearest last
    int32_t row;
    int32_t dependencies;
} bt_slot;

#define BT_NO_ENTRY UINT64_MAX

typedef struct {
    int32_t *levels; // by row
    bt_slot *slots;
    uint64_t *entries; // the value's position << slot_bits | the slot waited for
    int slot_bits;
} bt_solve_layout;

struct bt_plan {
    bt_plan_facts facts;
    bt_triangle triangle;
    bt_solve_layout layout;
    bt_slices slices;
    bt_cell_layout cells;
    bt_forecast forecast;
    bt_allocation row_memory;
    bt_allocation entry_memory;
    bt_allocation cell_memory;
    bt_allocation slice_memory;
};

// Where a pivot updates an entry, it takes an operand from another row: in ILU0 from the pivot's
// row, right of the diagonal, and otherwise from the row of the entry's column, left of it.
//
// A short row has a byte for each pivot and later entry: the operand's distance from that diagonal.
// That grows with the square of the length, so a long row has just a uint32_t for each entry, the
// first pivot that updates it, and its operands are searched for.
enum { BT_SHORT_ROW = 128, BT_MATCH_FAR = 0, BT_MATCH_NONE = 255 };

typedef struct {
    int64_t start;
    int64_t matches; // where its bytes start
    int32_t lower;   // entries left of the diagonal
    int32_t length;  // entries that are factorized
    int32_t has_diagonal;
    int32_t panels; // waves that share one strip
} bt_factor_row;

typedef struct {
    bt_factor_row *rows;
    int32_t *order; // the row in each slot
    int32_t *columns;
    uint8_t *matches;
} bt_factor_layout;

struct bt_factor_plan {
    bt_plan_facts facts; // of the lower triangle
    bt_factor_layout layout;
    bt_slices slices;
    bt_border_layout borders;
    bt_border_memory border_memory;
    bt_plan *nodes; // NULL: there is no flow
    bt_flow_layout flow;
    bt_allocation row_memory;
    bt_allocation match_memory;
    bt_allocation slice_memory;
};
