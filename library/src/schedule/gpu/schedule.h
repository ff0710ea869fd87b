// The scheduler: it puts a graph's nodes in order, and cuts them into slices, and cells or
// supernodes. Its clients then pack their own data in that order. A node's slot is its place in the
// order.
#pragma once

#include "schedule/gpu/cell_layout.h"
#include "schedule/gpu/forecast.h"
#include "schedule/gpu/graph.h"
#include "schedule/gpu/slice_layout.h"
#include "schedule/gpu/supernode_layout.h"

BT_BEGIN_C

// What a client's kernel can hold in a cell.
typedef struct {
    int terms_per_item;
    int rounds;
    bool has_two_triangles; // one after the other, so that each needs row ranges of its own
    size_t value_bytes;     // the most that a result takes
    int further_rows;       // the rows after the first, if a node is a block row
    bool divides;           // each term divides after the wait, as in an entrywise factorization
    bool can_skip_reset;    // it runs a lone cell without one, and can run in a cluster
    bool takes_supernodes;  // in another kernel
} bt_cell_client;

// What stays in a plan.
typedef struct {
    bt_slices slices;
    bt_cells cells;
    bt_supernodes supernodes;
    bt_forecast forecast;
} bt_schedule;

typedef struct __attribute__((aligned(16))) {
    int32_t slot; // -1: the item only aligns the next level
    uint8_t lane_in_node;
    uint8_t barriers; // in the cell before its level
    uint16_t depth;   // levels in the cell before its own
    bt_duty duty;
} bt_item_role;

enum { BT_LANE_BITS = 3 }; // enough for the log2 of a node's lanes

// What a client needs for packing, which packing.h reads. It lies in the temporary arena.
typedef struct {
    bt_graph graph;
    bt_slices slices;
    int node_bits;
    uint64_t *keys;      // by slot: (level << BT_LANE_BITS | log2 of the lanes) << node_bits | node
    int32_t *slot_of;    // by node
    int64_t *slice_sums; // by slot, and one more: the slices that start before it
    int64_t *term_sums;  // likewise the terms before it, plus the number of slices
    int64_t item_count;  // in all cells
    bt_item_role *roles; // by item
    bt_source *sources;  // by item, then by its term, then by that term's need
    int terms_per_item;
} bt_order;

// Blocks. Needs the graph's levels. With a NULL `client` there are only slices. The schedule's
// memory comes from `plan_memory`.
rocsparse_status bt_schedule_create(const bt_graph *graph, const bt_cell_client *client,
                                    bt_arena *arena, bt_arena *plan_memory, bt_schedule *schedule,
                                    bt_order *order);

// Threads enough for a kernel that visits every slice with a wave, or every item with a thread.
static inline int64_t bt_packing_threads(const bt_device *device, const bt_order *order)
{
    return order->slices.count * device->wave_size;
}

BT_END_C
