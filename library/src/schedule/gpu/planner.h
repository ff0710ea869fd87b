// Predicts the time of each way to run a graph, from the widths of its levels and a table of costs,
// and picks the shortest. Nothing is timed, so a matrix always gets the same plan.
#pragma once

#include "schedule/gpu/schedule.h"

BT_BEGIN_C

enum { BT_MOST_RANGES_A_TRIANGLE = 64, BT_MOST_RANGES = 2 * BT_MOST_RANGES_A_TRIANGLE };

// Of one level of one row range.
typedef struct {
    uint32_t lanes;
    uint16_t most_lanes; // of one node
    uint16_t range;
} bt_width;

typedef struct {
    int32_t first_slice;
    int32_t first_slot;
    uint64_t long_terms; // the most in one node, if a wave cannot hold them at once; else 0
} bt_level_head;

// All that the planner knows of a graph. It is in host memory, as is the plan below.
typedef struct {
    int64_t nodes;
    int64_t terms;
    int64_t levels;
    int needs_per_item;
    int range_log2; // of the nodes in a row range
    int ranges;
    bt_width *widths;           // by level, then by range, without the empty ones
    int32_t *first_width;       // levels + 1
    const bt_level_head *heads; // levels + 1
} bt_profile;

// Where one level of one row range lies among the cells.
typedef struct {
    int32_t first_item; // -1: in no cell
    uint16_t depth;     // levels before it in the cell
    uint8_t barriers;   // likewise
    uint8_t most_lanes;
} bt_placement;

typedef struct {
    int range_log2;
    int ranges;         // 0: slices alone are best
    int32_t task_count; // likewise
    int64_t item_count;
    int32_t most_items; // in one cell
    int64_t slice_count;
    // These three lie side by side, so that one copy uploads them.
    bt_task *tasks;           // without their imports and gates
    int32_t *gate_tasks;      // for each task, the one that has its gate, or -1
    bt_placement *placements; // levels x ranges; only those that have a width are set
    bt_supernodes supernodes; // in place of cells
    bt_level_head *heads;     // in device memory
} bt_cell_plan;

// Adds its predictions to a forecast that has none.
rocsparse_status bt_choose_cells(bt_arena *arena, const bt_profile *profile,
                                 const bt_cell_client *client, bt_cell_plan *plan,
                                 bt_forecast *forecast);

BT_END_C
