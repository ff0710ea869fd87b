// The host's side of what every analysis does: reading totals, ordering rows, cutting slices.
#pragma once

#include "analysis/gpu/steps.h"
#include "common/gpu/sort.h"

// Memory that an analysis needs only while it runs.
typedef struct {
    bt_order_work order;
    bt_sort_space sort;
    bt_totals *totals;   // zeroed
    void *eight_per_row; // bytes for the caller
    bt_allocation memory;
} bt_workspace;

// `sort_count` is the most items that `sort` will be used for, besides the rows.
rocsparse_status bt_workspace_open(const bt_queue *queue, int64_t rows, int64_t sort_count,
                                   bt_workspace *space);

// Blocks. Fails if the totals name a bad row.
rocsparse_status bt_read_totals(const bt_queue *queue, const bt_workspace *space,
                                bt_totals *totals);

static inline uint32_t bt_first_row(const bt_totals *totals, int which)
{
    return BT_NO_PIVOT - (uint32_t)totals->values[which];
}

// Sorts the rows by their keys and cuts them into slices. Blocks.
rocsparse_status bt_cut_slices(const bt_queue *queue, bt_workspace *space, int64_t levels,
                               bt_slices *slices, bt_allocation *memory);
