// Repeated columns in rows that are not sorted, where they need not lie side by side.
#pragma once

#include "analysis/gpu/order.h"

BT_BEGIN_C

// Blocks. The view must have passed its other checks.
rocsparse_status bt_refuse_repeats(const bt_queue *queue, const bt_row_view *view,
                                   const bt_workspace *space);

typedef struct {
    bt_row_view view;
    int column_bits;
    uint64_t *keys; // row << column_bits | column
    uint64_t *sorted;
    bt_totals *totals;
} bt_repeat_work;

bt_kernel bt_key_entries_kernel(void);
bt_kernel bt_find_repeats_kernel(void);

BT_END_C
