// The solve with one factor, packed so that a core reads each array once from front to back. Rows
// lie in the order in which it takes them fastest (row_order.h). With the diagonal multiplied in
// beforehand, a row is
//
//   x[row] = scale * input[row] - sum of coefficient * x[row + offset],
//
// and its nearest need, whose result comes last, is its last term. For example, if the rows of this
// triangle are taken in the order 0, 2, 1, 3, then
//
//     a . . .      groups   {0, 2}      {1, 1}      {2, 1}           {0, 0}
//     b c . .      rows     0    2      1           3
//     . . d .      offsets              -1          -2 -1
//     . e f g      values   1/a  1/d    1/c b/c     1/g e/g f/g
//
// A block row has a scale for each of its scalar rows, then its blocks by columns, and then the
// strict triangle of its diagonal block, column after column in the order of their solve.
#pragma once

#include "level2/cpu/row_order.h"
#include "precond/object/cpu/factor_graph.h"
#include "schedule/cpu/schedule.h"

enum {
    // So far ahead, values and the vectors' elements are prefetched. The arrays have room for it.
    BT_SWEEP_BYTES_AHEAD = 2048,
    BT_SWEEP_ROWS_AHEAD = 32,
};

// Consecutive rows with the same number of needs.
typedef struct {
    uint32_t length; // plus BT_CHAINED, if they are scalar rows and go on with a chain
    uint32_t count;  // 0 ends a segment
} bt_row_group;

// The rows of one task.
typedef struct {
    uint32_t first_group;
    uint32_t first_row;
    uint32_t first_need;
} bt_sweep_segment;

typedef struct {
    bt_triangular_factor factor;
    int dim;
    bool descends;
    bool wide; // the offsets have 32 bits, not 16; always so for blocks
    int64_t segment_count;
    bt_sweep_segment *segments; // by task
    bt_row_group *groups;
    int32_t *rows;
    void *offsets;      // by need, in scalar rows
    int32_t *positions; // by need: of its block in the factor. NULL unless that is transposed.
    void *values;
    bool prefetches; // it does not stay in one core's cache
    // By scalar row as packed: the element of r that it reads, and the one of z that gets a copy of
    // its result. NULL: its own of the input, and no copy.
    int32_t *inputs;
    int32_t *outputs;
} bt_sweep;

static inline bool bt_sweep_scales(const bt_sweep *sweep)
{
    return sweep->factor.diagonal != BT_UNIT_DIAGONAL;
}

// The number of values that so many rows take, with so many needs in all.
static inline int64_t bt_sweep_values(const bt_sweep *sweep, int64_t rows, int64_t needs)
{
    const int64_t dim = sweep->dim;
    return (rows * ((bt_sweep_scales(sweep) ? dim : 0) + (dim * (dim - 1) / 2))) +
           (needs * dim * dim);
}

BT_INLINE int64_t bt_offset_at(const void *offsets, bool wide, int64_t need)
{
    return wide ? ((const int32_t *)offsets)[need] : ((const int16_t *)offsets)[need];
}

BT_INLINE const void *bt_offsets_from(const void *offsets, bool wide, int64_t need)
{
    return (const char *)offsets + (need * (wide ? sizeof(int32_t) : sizeof(int16_t)));
}

// For a sweep whose factor and dim are set, packs the pattern, which leaves `values` and what
// follows it. The arrays come from `memory`, and `arena` is for temporary memory.
rocsparse_status bt_pack_sweep(const bt_factor_graph *found, const bt_cpu_schedule *schedule,
                               bt_arena *arena, bt_arena *memory, bt_sweep *sweep);
