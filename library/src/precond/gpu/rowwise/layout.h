// The rowwise algorithm, which serves every call: a row is eliminated in registers, pivot by pivot.
#pragma once

#include "schedule/gpu/slice_layout.h"

// Where a pivot updates an entry, it takes an operand from another row: in ILU0 from the pivot's
// row, right of the diagonal, and otherwise from the row of the entry's column, left of it.
//
// A short row has a byte for each pivot and later entry, its match: the operand's distance from
// that other row's diagonal. Say row 9 has the columns {2, 5, 9} in ILU0, row 2 has {2, 7, 9}, and
// row 5 has {5, 9}. Then pivot 2 has the matches {NONE, 2} for the entries 5 and 9, and pivot 5 has
// {1}.
//
// That grows with the square of the length, so a long row has just a uint32_t for each entry, the
// first pivot that updates it, and the kernel searches for its operands.
enum { BT_SHORT_ROW = 128, BT_MATCH_FAR = 0, BT_MATCH_NONE = 255 };

typedef struct {
    int64_t start;
    int64_t matches; // where its bytes start
    int32_t lower;   // entries left of the diagonal
    int32_t length;  // entries that are factorized
    int32_t has_diagonal;
    int32_t panels; // waves that share one strip
} bt_panel_row;

typedef struct {
    bt_slices slices;
    bt_panel_row *rows;
    int32_t *order; // the row in each slot
    const int32_t *columns;
    uint8_t *matches;
    int64_t entries;
    int64_t levels;
    int64_t most_pivots; // of one row
} bt_rowwise_plan;
