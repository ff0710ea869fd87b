// An apply as one graph of sums. With the diagonals multiplied in beforehand, every node is
//
//   scale * (an element of r, if it reads one) - sum of coefficient * (an earlier node),
//
// and some nodes are also elements of z. The first factor's rows come first, in the order of their
// solve, and then the second's, each of which has a first term that brings in the row's result so
// far.
#pragma once

#include "precond/object/apply.h"
#include "schedule/gpu/triangle.h"

BT_BEGIN_C

// A term's origin says where its coefficient comes from. One that is not negative is the position
// of a value in its node's factor.
enum {
    BT_FROM_FIRST_FACTOR = -1, // the row's own result there
    BT_PARTIAL_SUM = -2,       // of a long row
    BT_NO_TERM = -3,
    BT_FIRST_WEIGHT = -4, // and below it the later ones, as merge.h describes them
};

// The row that a node works for.
typedef struct {
    int32_t row;
    int32_t diagonal; // its position
    uint8_t factor;
    uint8_t reads_input;
    uint8_t writes_output;
} bt_node_row;

// Its arrays are temporary.
typedef struct {
    bt_graph graph;
    int64_t term_places; // the terms with the gaps between nodes
    int32_t *origins;    // by term
    bt_node_row *rows;   // by node
    int64_t most_terms;  // of one node
} bt_sums;

// Takes the arrays for the counts of nodes and places. They lie side by side from `graph.nodes` on,
// so one copy of bt_sums_bytes moves them all.
rocsparse_status bt_take_sums(bt_arena *arena, bool on_host, bt_sums *sums);

static inline size_t bt_sums_bytes(const bt_sums *sums)
{
    return (size_t)((char *)(sums->origins + sums->term_places) - (char *)sums->graph.nodes);
}

// Blocks.
rocsparse_status bt_make_sums(bt_arena *arena, const bt_apply_spec *spec, bt_sums *sums);

// One factor's share.
typedef struct {
    bt_triangle_graph triangle;
    const int32_t
        *positions; // of the values, by position in the triangle's pattern; NULL: the same
    bt_sums sums;
    int factor;
    bool is_last;
    bool first_is_descending;
    int64_t first_term;
    int32_t first_level;
} bt_sum_work;

bt_kernel bt_list_sums_kernel(void);

BT_END_C
