// What the scheduler sees of a solve or a factorization. A node is what waits and is waited for: a
// row, or an entry. It is a sum of terms, and each term needs a fixed number of other nodes.
#pragma once

#include "runtime/arena.h"

BT_BEGIN_C

typedef struct {
    int64_t first_term;
    int32_t terms;
    int32_t lanes; // that could work on it; it gets the next power of two, up to a wave
    int32_t parts; // the waves that it takes: 1, unless it is too large for one
} bt_node;

// All arrays are in device memory. With two needs a term, a node {.first_term = 5, .terms = 2}
// needs the nodes needs[10] ... needs[13].
typedef struct {
    int32_t node_count;
    bt_node *nodes;
    int32_t *needs; // a negative one is none. NULL will do with known levels and no cells.
    int needs_per_term;
    bool descending; // nodes need higher numbers, as in an upper triangle, rather than lower ones
    int32_t *levels; // by node
    int64_t level_count;
    int64_t term_count;
} bt_graph;

BT_END_C
