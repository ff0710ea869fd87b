// The entrywise algorithm, for scalars. Each entry is first found undivided,
//
//   w(i,j) = a(i,j) - sum over k < min(i,j) of w(i,k) / w(k,k) * w(k,j),
//
// which needs only entries of earlier pivots: a level is one step, however long its rows are. The
// diagonal entries and those with a term are the nodes. All other entries are constants.
//
// A tridiagonal 2 x 2 matrix has its entries at the positions 0 to 3. The nodes are (0,0) in slot 0
// and (1,1) in slot 1, whose one term is {~2, 0, ~1}. The outcomes are {0, 0}, {NO_SLOT, NO_SLOT},
// {NO_SLOT, 0} and {1, 1}.
#pragma once

#include "schedule/gpu/schedule.h"

enum { BT_LEFT, BT_PIVOT, BT_RIGHT, BT_OPERANDS };
enum { BT_TERMS_PER_LANE = 3, BT_OPERANDS_PER_LANE = BT_TERMS_PER_LANE * BT_OPERANDS };

// As many items as a thread has registers for and, on AMD, a cell shared memory.
#ifdef BATON_BACKEND_CUDA
enum { BT_ENTRYWISE_ROUNDS = 4 };
#else
enum { BT_ENTRYWISE_ROUNDS = 2 };
#endif

// An operand is a node's slot, or the complement of a constant's position, which is negative. A
// Hermitian term's right operand is w(j,k), to be conjugated.
typedef struct {
    int32_t operands[BT_OPERANDS];
} bt_term;

// The node in one slot. Its late terms need the level just before its own. The leading lane takes
// them alone, after the lanes have summed the others, so that no shuffle follows their arrival.
typedef struct __attribute__((aligned(16))) {
    int32_t first_term;
    int32_t terms;
    int32_t position;
    int16_t is_diagonal;
    int16_t late_terms; // the last ones; 0 where they are not set apart
} bt_slot_entry;

enum { BT_NO_SLOT = -1, BT_NO_CONSTANT = -1 };

// One lane's share of a node in a cell. An operand that is a constant, or absent, has source 0.
typedef struct __attribute__((aligned(16))) {
    int32_t constants[BT_TERMS_PER_LANE][2]; // left and right: positions, or BT_NO_CONSTANT
    bt_duty duty;
    bt_source sources[BT_OPERANDS_PER_LANE];
    int32_t slot;
    int32_t position;
    int32_t is_diagonal;
} bt_entrywise_item;

// How an entry's final value follows from the nodes.
typedef struct {
    int32_t own;   // its slot, or BT_NO_SLOT for a constant
    int32_t pivot; // the slot of its column's diagonal, or BT_NO_SLOT if that lies below the entry
} bt_outcome;

typedef struct {
    int64_t node_count; // 0: there is no such plan
    int64_t levels;
    int64_t entries;
    bt_slices slices;
    bt_cells cells;
    int32_t *gates; // by slice: like a task's, an earlier slot to poll for first, or -1
    bt_slot_entry *slots;
    bt_term *terms;
    bt_entrywise_item *items;
    bt_outcome *outcomes; // by position
    const int32_t *columns;
} bt_entrywise_plan;
