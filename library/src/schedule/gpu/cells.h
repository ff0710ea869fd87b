// The scheduler's steps and kernels for cells.
#pragma once

#include "schedule/gpu/planner.h"

BT_BEGIN_C

// Blocks. Measures the levels, and asks the planner. The plan has no tasks where slices are best.
rocsparse_status bt_plan_cells(bt_arena *arena, const bt_order *order, const bt_cell_client *client,
                               bt_cell_plan *plan, bt_forecast *forecast);

// Fills the arrays of `cells`, and gives the order its items.
rocsparse_status bt_fill_cells(bt_arena *arena, const bt_cell_plan *plan, bt_order *order,
                               bt_cells *cells);

enum { BT_TALLY_LANE_BITS = 32 };

typedef struct {
    bt_order order;
    int range_log2; // of the nodes in a row range
    int ranges;
    // For measuring.
    int most_terms;    // that one wave can hold
    uint64_t *tallies; // levels x ranges: the lanes, and above them a bit for each log2 of a node's
    bt_level_head *heads;
    // For filling.
    bt_task *planned_tasks;
    int32_t *gate_tasks;
    bt_placement *placements;
    int32_t *first_item_of; // by slot; -1: in no cell
    int32_t *needed_slots;  // like the order's sources; -1: none
    bt_cells cells;
} bt_cell_work;

typedef struct {
    bt_kernel measure_levels, place_nodes;
} bt_cell_kernels;

bt_cell_kernels bt_get_cell_kernels(void);
bt_kernel bt_find_sources_kernel(void);

BT_END_C
