// A solve's plan as it lies in device memory.
#pragma once

#include "common/gpu/blocks.h"
#include "level2/plan.h"
#include "schedule/gpu/schedule.h"

enum { BT_ENTRIES_PER_LANE = 4 };

// A cell's items are held in registers, this many by each thread, and fewer with blocks. Shared
// memory, which must have room for an import for every entry, sets the limit on AMD.
#ifdef BATON_BACKEND_CUDA
enum { BT_SOLVE_ROUNDS = 6 };
#define BT_CELL_ROUNDS(side) ((side) == 1 ? BT_SOLVE_ROUNDS : (side) == 2 ? 4 : (side) == 3 ? 2 : 1)
#else
enum { BT_SOLVE_ROUNDS = 3 };
#define BT_CELL_ROUNDS(side) ((side) <= 2 ? BT_SOLVE_ROUNDS : 1)
#endif

// The largest real blocks of which a lane has the registers for an item.
#ifdef BATON_BACKEND_HIP
enum { BT_LARGEST_CELL_BLOCK = 3 };
#else
enum { BT_LARGEST_CELL_BLOCK = 4 };
#endif

// The row in one slot.
typedef struct {
    int64_t start; // of its diagonal in `entries`; its dependencies follow, the nearest last
    int32_t row;
    int32_t dependencies;
} bt_slot_row;

#define BT_NO_ENTRY UINT64_MAX
#define BT_NO_POSITION UINT32_MAX

// One lane's share of a row in a cell. If a row has six dependencies and so two items, the first
// has the dependencies 0, 2 and 4, the second 1, 3 and 5, and each one BT_NO_POSITION with source
// 0.
typedef struct __attribute__((aligned(16))) {
    uint32_t positions[BT_ENTRIES_PER_LANE]; // of the values
    bt_source sources[BT_ENTRIES_PER_LANE];  // of the unknowns that they multiply
    bt_duty duty;
    uint32_t diagonal; // its position
    int32_t row;       // -1 for padding
    int32_t slot;
} bt_solve_item;

// An entry is its value's position << slot_bits | the slot of its column. Say that row 7 lies in
// slot 5, has its diagonal at position 21, and needs the row in slot 2 at position 20. With 4 bits
// for a slot, its entries are {21 << 4 | 5, 20 << 4 | 2}. A missing diagonal is BT_NO_ENTRY.
typedef struct {
    int32_t *levels; // by row
    bt_slot_row *slots;
    uint64_t *entries;
    bt_solve_item *items;
    int slot_bits;
} bt_solve_layout;

struct bt_plan {
    bt_triangle_facts facts;
    bt_triangle triangle;
    int cell_block_dim; // that the schedule is made for; it also serves scalars
    bt_schedule schedule;
    bt_solve_layout layout;
    uintptr_t refusing_stream; // the complement of the last that had no room for the cluster
    bt_arena memory;
};
