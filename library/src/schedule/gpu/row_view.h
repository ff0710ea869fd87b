// A square pattern of any format, or its transpose, as compressed rows.
#pragma once

#include "runtime/gpu/launch.h"
#include "schedule/gpu/totals.h"

BT_BEGIN_C

// CSR is its own view. Anything else is sorted by keys, each a row and the position of a value in
// the caller's array. With 3 bits for a position, the COO entries (1,0), (0,0), (1,1) have the keys
// 1|000, 0|001, 1|010, and give starts {0, 1, 3}, columns {0, 0, 1} and keys {0|001, 1|000, 1|010}.
typedef struct {
    int32_t rows;
    int64_t entries; // a sorted view has those that it leaves out, such as padding, behind its rows
    int base;
    bt_indices starts;
    bt_indices columns;
    const uint64_t *keys; // NULL: an entry's position is its own
    int position_bits;
} bt_row_view;

// Gives invalid_size for a pattern that no view can hold.
rocsparse_status bt_check_view_size(const bt_pattern *pattern);

// Asynchronous. Notes in the totals what it finds broken, but checks only what it has to sort.
rocsparse_status bt_view_rows(bt_arena *arena, const bt_pattern *pattern, bool transposed,
                              bt_totals *totals, bt_row_view *view);

// Blocks. For a view that has passed its other checks, but whose rows are not sorted, so that a
// repeated column need not lie beside its twin.
rocsparse_status bt_refuse_repeats(bt_arena *arena, const bt_row_view *view, bt_totals *totals);

typedef struct {
    bt_pattern pattern;
    bool transposed;
    int position_bits;
    uint64_t *keys;
    uint64_t *sorted;
    int64_t *starts;
    int32_t *columns;
    bt_totals *totals;
} bt_view_work;

typedef struct {
    bt_row_view view;
    int column_bits;
    uint64_t *keys; // row << column_bits | column
    uint64_t *sorted;
    bt_totals *totals;
} bt_repeat_work;

typedef struct {
    bt_kernel survey_entries, compress_rows, key_by_row_and_column, survey_repeats;
} bt_view_kernels;

bt_view_kernels bt_get_view_kernels(void);

BT_END_C
