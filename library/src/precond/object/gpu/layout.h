// A graph of sums (sums.h) packed in slot order, and the kernels that fill and run it.
#pragma once

#include "common/gpu/typed.h"
#include "level2/gpu/layout.h"
#include "precond/object/gpu/merge.h"

BT_BEGIN_C

#ifdef BATON_BACKEND_CUDA
typedef uint32_t bt_lane_mask;
#else
typedef uint64_t bt_lane_mask;
#endif

enum { BT_READS_INPUT = 1, BT_WRITES_OUTPUT = 2, BT_IS_LONG = 4 };

// A slice's terms have no padding. First come the first terms of all lanes that have one, then the
// second terms, and so on. With one lane each for three nodes of 2, 1 and 3 terms, the masks are
// {111, 101, 100, 0}, lane 0 being the lowest bit, and the terms lie as a0 b0 c0 a1 c1 c2. A long
// slice is one node, whose further terms follow until the next slice's.
typedef struct __attribute__((aligned(16))) {
    bt_lane_mask has_term[BT_ENTRIES_PER_LANE];
    int32_t first_slot;
    int32_t first_term;
    int32_t gate; // like a task's: a slot to poll until the slice's needs are about to come, or -1
    uint8_t nodes;
    uint8_t lanes_log2;
    uint8_t traits; // whether any node has them
} bt_packed_slice;

// Its coefficients are the four from first_item_term + 4 * its number.
typedef struct __attribute__((aligned(16))) {
    bt_source sources[BT_ENTRIES_PER_LANE];
    bt_duty duty;
} bt_packed_item;

enum { BT_NO_ELEMENT = -1 };

typedef struct {
    int32_t node_count;
    int32_t slice_count;
    int32_t item_count;
    int32_t first_item_term;
    bt_packed_slice *slices; // and an empty one
    int32_t *needs;          // by term of a slice: a slot
    void *coefficients;      // by term
    int32_t *origins;        // by term
    // These three are by slot, and from node_count on by item.
    int32_t *inputs; // the element of r, or BT_NO_ELEMENT
    int32_t *outputs;
    void *scales; // NULL: they are all 1
    bt_packed_item *items;
    int32_t *item_slots; // -1 for padding
    bt_node_row *rows;   // by slot
    void *results;       // by instance, then by slot
    uint64_t *counter;   // of lasting tickets
} bt_packed_layout;

typedef struct {
    bt_sums sums;
    bt_order order;
    bt_packed_layout layout;
} bt_packing;

bt_kernel bt_pack_sums_kernel(void);

// As the coefficients are computed from it.
typedef struct {
    const void *values;
    bool conjugate;
    bt_diagonal_use diagonal;
} bt_factor_values;

typedef struct {
    bt_factor_values factors[2];
    const int32_t *input_rows;
    const int32_t *output_rows;
    bt_packed_layout plain;
    bt_packed_layout merged;
    bt_merge_layout merging;
    uint32_t *may_merge; // NULL: nothing is merged; becomes 0 if a weight has grown too large
    bool compact;
} bt_refresh_work;

BT_DECLARE_TYPED(bt_kernel, bt_inner_coefficients_kernel, (void));
BT_DECLARE_TYPED(bt_kernel, bt_weights_kernel, (void));
BT_DECLARE_TYPED(bt_kernel, bt_coefficients_kernel, (void));

typedef enum {
    BT_PACKED_SLICES,
    BT_COMPACT_SLICES,
    BT_LONG_SLICES,
    BT_PACKED_CELLS
} bt_apply_kernel;

typedef struct bt_apply_work {
    bt_packed_layout layout;
    bt_packed_layout unmerged; // runs instead if *may_merge is 0
    const uint32_t *may_merge; // NULL: the layout is not merged
    bt_cells cells;
    bt_vectors vectors;
#ifdef __cplusplus
    static constexpr bool one_cell = false; // every result must be published, to keep its parity
#endif
} bt_apply_work;

BT_DECLARE_TYPED(bt_kernel, bt_apply_sums_kernel, (bt_apply_kernel));

BT_END_C
