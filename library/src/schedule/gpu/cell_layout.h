// Cells, for graphs with narrow levels. The levels are grouped into bands and the nodes into row
// ranges. A cell, one band of one range, is the work of one workgroup, which keeps its results in
// shared memory. So only the hand-offs between cells go through device memory. Levels that do not
// suit cells stay slices.
//
// A cell is a list of items, each one lane's share of one node. They are in level order, and within
// a level the nodes with the most lanes come first. Thread t holds the items t, t + 256, t + 512
// ... in registers, one for each round.
#pragma once

#include "runtime/gpu/launch.h"

// What a workgroup does for one ticket: a cell, or a slice for each of its waves.
typedef struct __attribute__((aligned(16))) {
    int32_t first_item;
    int32_t items; // 0: it has slices instead
    int32_t first_slice;
    int32_t slices;
    int32_t barriers; // between the cell's levels
    int32_t imports;  // results of other tasks that the cell needs
    // The slot of a result from an earlier task, or -1. It comes shortly before the imports, and
    // one poll for it stands in for all of theirs until then.
    int32_t gate;
} bt_task;

// When an item is worked on. The items that a wave holds in one round may lie in several levels,
// which take turns. A barrier comes between two levels unless one wave holds all of both, so within
// a round only the wave's second and last turns can follow one.
//
// With waves of 32, let the levels have the items 0-39, 40-49, 50-59 and 60-79. The second wave
// holds 32-63, and takes four turns. There is a barrier before its turn 1, since the first wave
// shares level 0, and one before its turn 3, since the third wave shares level 3. So item 55 has
// {.turn = 2, .barriers = 0, .turns = 4, .barrier_turns = {1, 3}}.
typedef struct {
    uint8_t turn;
    uint8_t lanes_log2; // of this item's node
    uint8_t leads;      // is its node's first item
    // From here on, the same in the whole wave.
    uint8_t barriers; // in the cell before the wave's first turn
    uint8_t turns;
    uint8_t most_lanes_log2;
    uint8_t barrier_turns[2]; // the turns that follow a barrier; 0: none
} bt_duty;

// A source numbers a value in a cell's shared memory. Source 0 stands in for a need that an item
// does not have. Then each item has one, which holds its node's result if it leads, and then each
// import. In a cell of 100 items, source 8 is item 7's result, and source 101 the first import.
typedef uint16_t bt_source;

typedef struct {
    bt_task *tasks;     // in ticket order
    int32_t *imports;   // their slots; a cell's start at its first item times the needs of an item
    int32_t task_count; // 0: there are no cells
    int32_t most_items; // in one cell
} bt_cells;

// What the analysis can list for one cell.
enum { BT_MOST_IMPORTS = 32 * BT_GROUP_SIZE - 1 };

// Of shared memory, with room for every need to be an import.
static inline size_t bt_cell_bytes(int items, int needs_per_item, size_t value_bytes)
{
    return (1 + (size_t)items * (needs_per_item + 1)) * value_bytes;
}
