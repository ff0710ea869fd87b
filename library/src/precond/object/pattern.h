// A pattern that the object owns, and where its values come from.
#pragma once

#include "runtime/arena.h"

BT_BEGIN_C

// An origin is the position of a value in the caller's array. Its complement stands for the mirror
// image of that value: transposed if it is a block, and conjugated if the matrix is Hermitian.
enum { BT_ZERO_ORIGIN = INT32_MIN };

// Square, sorted CSR from zero, with every diagonal entry. The arrays are in device memory.
typedef struct {
    int32_t rows;
    int32_t entries;
    int32_t *starts;
    int32_t *columns;
    int32_t *row_of;    // by position
    int32_t *diagonals; // their positions, by row
    int32_t *origins;   // by position
} bt_owned_pattern;

static inline bt_pattern bt_view_of(const bt_owned_pattern *owned)
{
    const bt_pattern view = {BT_CSR,
                             owned->rows,
                             owned->rows,
                             owned->entries,
                             {owned->starts, false},
                             {owned->columns, false},
                             0};
    return view;
}

typedef enum { BT_BOTH_HALVES, BT_LOWER_HALF, BT_UPPER_HALF } bt_half; // each with the diagonal

typedef enum {
    BT_NO_MIRRORS,
    BT_COPIED_MIRRORS, // each entry off the diagonal also stands for its mirror image
    BT_ZERO_MIRRORS,   // zeros make the pattern symmetric; it must come from bt_view_of
} bt_mirroring;

// How to make one pattern from another, in the order of the members. All zero but `from` is a copy.
typedef struct {
    bt_pattern from;        // square CSR, whose rows need not be sorted
    const int32_t *origins; // of its entries; NULL: their positions
    bool transposed;
    int expanded_dim;         // above 1: each entry is a block, whose values become entries
    bool column_major_blocks; // as the origins see them, after any transposition
    bt_half taken;
    bt_mirroring mirroring;
    const int32_t *row_places; // the new number of each row; NULL: its own
    const int32_t *column_places;
    bt_half kept;
} bt_recipe;

// Blocks. Reads the entry count of CSR arrays that nothing has checked into `pattern`, and refuses
// row starts that fall.
rocsparse_status bt_count_entries(bt_arena *arena, bool by_columns, bt_pattern *pattern);

// Blocks. Adds any missing diagonal entries as zeros. Names the row that has a column out of range
// or twice. The result's arrays come from `memory`.
rocsparse_status bt_assemble(const bt_queue *queue, const bt_recipe *recipe, bt_arena *memory,
                             bt_owned_pattern *result);

BT_END_C
