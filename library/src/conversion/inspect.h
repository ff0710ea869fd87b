// Looking for faults in CSR arrays with 32-bit indices, which may hold anything.
#pragma once

#include "common/record.h"
#include "runtime/arena.h"

BT_BEGIN_C

typedef enum {
    BT_BAD_POINTER, // it falls, or the first is not the base; then no entry is looked at
    BT_COLUMN_OUT_OF_RANGE,
    BT_REPEATED_COLUMN,
    BT_INFINITE_VALUE,
    BT_NAN_VALUE,
    BT_OTHER_TRIANGLE,
    BT_FALLING_COLUMN,
    BT_LACKING_DIAGONAL,
    BT_FINDING_COUNT
} bt_finding;

typedef struct {
    uint32_t first_rows[BT_FINDING_COUNT]; // from zero, or BT_NO_PIVOT
} bt_findings;

typedef struct {
    bt_pattern pattern; // with at least one row
    bt_values values;   // without data, none is looked at
    bool upper;         // the triangle that BT_OTHER_TRIANGLE is not in
    bool any_order;     // repeats need not be neighbours
} bt_inspection;

// Blocks. Gives invalid_value, and no findings, if the pointers do not span the entries.
rocsparse_status bt_inspect(bt_arena *arena, const bt_inspection *inspection, bt_findings *found);

// Blocks. Refuses a pattern that is broken or unsorted, as the analysis of a factorization does.
// Gives the first row without a diagonal entry, or BT_NO_PIVOT.
rocsparse_status bt_require_sorted_rows(bt_arena *arena, const bt_pattern *pattern,
                                        uint32_t *lacking_diagonal);

BT_END_C
