// A solve's second plan, for scalar entries and one right-hand side. The levels are grouped into
// bands and the rows into ranges; a cell, one band of one range, is solved by one workgroup in
// shared memory, so only the hand-offs between cells go through device memory. Levels that do not
// suit cells stay slices.
#pragma once

#include "common/gpu/launch.h"

enum { BT_ENTRIES_PER_LANE = 4 };

// A cell's lanes are held in registers, this many by each thread. Shared memory, which must have
// room for an import for every entry, sets the limit on AMD.
#ifdef BATON_BACKEND_CUDA
enum { BT_LANES_PER_THREAD = 6 };
#else
enum { BT_LANES_PER_THREAD = 3 };
#endif

// What a workgroup does for one ticket: a cell, or a slice for each of its waves.
typedef struct {
    int32_t first; // lane, or slice
    int32_t lanes; // 0: slices
    int32_t slices;
    int32_t barriers;
    int32_t imports; // results of other tasks that the cell needs
    // The slot of a result from an earlier task, or -1. It comes shortly before the imports, and
    // one poll for it stands in for all of theirs until then. The planner puts the task here.
    int32_t gate;
} bt_task;

#define BT_NO_POSITION UINT32_MAX

// A wave's lanes may lie in several levels, which take turns. A barrier parts two levels unless one
// wave has all of both, so at most a wave's second and last turns follow one.
typedef struct {
    uint8_t turn;
    uint8_t lanes_log2; // of this lane's row
    uint8_t leads;      // is its row's first lane
    uint8_t barriers;   // before the wave's first turn; from here on, the same in the whole wave
    uint8_t turns;
    uint8_t most_lanes_log2;
    uint8_t barrier_turns[2]; // 0: none
} bt_duty;

// A cell's lanes are in level order, and within a level the rows with the most lanes come first.
// In shared memory, unknown 0 pads, then each lane has one, then each import.
typedef struct __attribute__((aligned(16))) {
    uint32_t positions[BT_ENTRIES_PER_LANE];
    uint16_t sources[BT_ENTRIES_PER_LANE];
    bt_duty duty;
    uint32_t diagonal; // position
    int32_t row;       // -1: the lane only aligns the next level
    int32_t slot;
} bt_cell_lane;

typedef struct {
    bt_task *tasks; // in ticket order
    bt_cell_lane *lanes;
    int32_t *imports;   // their slots; each lane has room for all its sources
    int32_t task_count; // 0: there is no such plan
    int32_t largest;    // lanes of the largest cell
} bt_cell_layout;

// What the analysis can list for one cell.
enum { BT_MOST_IMPORTS = 32 * BT_GROUP_SIZE - 1 };

// `sources` is the most unknowns that a lane reads.
static inline size_t bt_cell_bytes(int lanes, int sources, size_t value_bytes)
{
    return (1 + (size_t)lanes * (sources + 1)) * value_bytes;
}
