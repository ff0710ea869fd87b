// The bordered algorithm, for small blocks. A row's border is its row of L, its diagonal block and
// its column of U. An edge is a block (i, k) left of the diagonal, with its mirror image (k, i) in
// ILU0. Only triangles update an edge: for each j < k that has edges in both rows, (i, k) loses
// L(i, j) U(j, k), and (k, i) loses L(k, j) U(j, i). So a border needs only earlier borders.
//
// In a dense matrix of 3 x 3 blocks, the edges 0, 1 and 2 are (1,0), (2,0) and (2,1). Row 2 has
// {.first_edge = 1, .edges = 2}. Only edge 2 has a triangle, {.own = 1, .other = 0}, and so the
// other two edges are wanted.
#pragma once

#include "schedule/gpu/slice_layout.h"

enum { BT_LARGEST_BORDER_BLOCK = 6, BT_IN_EARLIER_TICKET = -1 };

typedef struct __attribute__((aligned(16))) {
    int32_t row;
    int32_t diagonal; // its position; those of the edges come just before
    int32_t first_edge;
    int32_t edges;
} bt_border;

typedef struct __attribute__((aligned(16))) {
    int32_t mirror; // its position
    int32_t pivot_slot;
    int32_t first_triangle; // they end where the next edge's start
    int16_t pivot_thread; // which has the pivot block in this same ticket, or BT_IN_EARLIER_TICKET
    int16_t wanted;       // by a triangle, or by a later part of its row
} bt_edge;

// The two edges that update (i, k).
typedef struct __attribute__((aligned(8))) {
    int32_t own;   // (i, j)
    int32_t other; // (k, j)
} bt_edge_pair;

typedef struct {
    bt_slices slices;   // none: there is no such plan
    bt_border *borders; // by slot
    bt_edge *edges;     // in the order of the slots, and one more
    bt_edge_pair *triangles;
    int32_t levels;
    int32_t shadow_blocks; // of one instance: the diagonal and, if any is wanted, the edges
    bool uses_shared_channel;
} bt_bordered_plan;
