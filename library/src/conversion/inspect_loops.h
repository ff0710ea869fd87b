// The loops that look at a pattern: those of an inspection, whose items are rows, and a comparison.
#pragma once

#include "conversion/inspect.h"
#include "schedule/loop.h"

BT_BEGIN_C

typedef struct {
    int64_t items;
    bt_inspection of;
    uint32_t *first_rows;
} bt_inspection_work;

// An item is a place in both arrays of indices.
typedef struct {
    int64_t items;
    int64_t majors;
    bt_pattern kept;
    bt_pattern given;
    uint32_t *agrees; // becomes 0 if they differ
} bt_comparison_work;

bt_loop bt_compare_indices_loop(void);
bt_loop bt_inspect_pointers_loop(void);
bt_loop bt_inspect_entries_loop(void);

BT_END_C
