// The kernels of the matrix-vector products.
#pragma once

#include "common/gpu/typed.h"
#include "level2/product.h"
#include "runtime/gpu/launch.h"

BT_BEGIN_C

typedef enum {
    BT_PRODUCT_ROWS,     // CSR, BSR and COO; a workgroup takes BT_GROUP_SIZE / team rows of y
    BT_PRODUCT_ELL_ROWS, // a loop over y
    BT_PRODUCT_SCALE,    // a loop over y
    BT_PRODUCT_SCATTER,  // a loop over entries x block_dim
    BT_PRODUCT_ADD_SUMS, // a loop over y
} bt_product_kind;

// The sum for one real part of y; see product_tally.h. It starts as all zero.
typedef struct {
    uint64_t rank;
    uint64_t high;
    uint64_t low;
} bt_product_tally;

typedef struct {
    bt_product_args args;
    int64_t items;       // of the loop over y
    int64_t first_group; // of the rows, which may need several launches
    int team_shift;      // a row has a team of 2^team_shift lanes, at most a wave
    bool skip_diagonal;
    bool ranked; // the scatter's second pass
    int width;
    bt_product_tally *tallies;
} bt_product_launch;

BT_DECLARE_TYPED(bt_kernel, bt_product_kernel, (bt_product_kind kind, const bt_product_args *args));

BT_END_C
