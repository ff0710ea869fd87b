// A scalar factorization as a flow of values. Each entry is first found undivided,
//
//   w(i,j) = a(i,j) - sum over k < min(i,j) of w(i,k) / w(k,k) * w(k,j),
//
// which needs only entries of earlier pivots: a level is one step, however long its rows are.
// Diagonals and entries with terms are the *nodes*, and are planned like the rows of a solve. All
// other entries are constants.
#pragma once

#include "analysis/gpu/cell_layout.h"

enum { BT_LEFT, BT_PIVOT, BT_RIGHT, BT_OPERANDS };
enum { BT_TERMS_PER_LANE = 3, BT_OPERANDS_PER_LANE = BT_TERMS_PER_LANE * BT_OPERANDS };
enum { BT_NODE_LANES_PER_THREAD = BT_LANES_PER_THREAD * 2 / BT_TERMS_PER_LANE };

// An operand is the complement of a constant's position, or else a node: its slot or, in a cell,
// its place in shared memory. A Hermitian term's right operand is w(j,k), to be conjugated.
typedef struct {
    int32_t operands[BT_OPERANDS];
} bt_term;

enum { BT_NO_SLOT = -1 };

// How an entry's final value follows from the nodes.
typedef struct {
    int32_t own;   // BT_NO_SLOT for a constant
    int32_t pivot; // left of the diagonal, the slot to divide by; on it, -2 - row; else BT_NO_SLOT
} bt_outcome;

// A node's slot has its terms as `start` and `dependencies`, and as `row` twice its position, plus
// one on the diagonal. Its cell lanes have that as `diagonal`, and their terms as `positions`.
typedef struct {
    bt_term *terms;
    bt_outcome *outcomes;
} bt_flow_layout;
