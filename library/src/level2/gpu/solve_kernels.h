// The solve kernels and their arguments.
#pragma once

#include "common/gpu/typed.h"
#include "level2/gpu/layout.h"
#include "runtime/gpu/scratch.h"
#include "schedule/gpu/cluster.h"

BT_BEGIN_C

// How the block kernel spreads a wave. From the fastest-running: the rows of a tile, columns of the
// right-hand side, dependencies, block rows.
typedef struct {
    int column_lanes_log2;
    int entry_lanes_log2;
    int rows_log2;
    int32_t column_groups;
    int32_t slot_stride; // between the results of one column
    bool whole_group; // a workgroup's waves take adjacent columns of the same rows, under one flag
} bt_wave_spread;

typedef struct {
    bt_solve_layout layout;
    bt_slices slices;
    bt_cells cells;
    const bt_supernode_task *supernode_tasks;
    bt_scalar alpha;
    bt_scratch scratch;
    bt_call_record *records;
    const void *values;
    int64_t values_stride;
    bt_block_form block; // transposed along with the matrix
    bt_dense x;
    bt_dense y;
    int64_t waves;   // of work, in kernels whose waves go their own ways
    int64_t tickets; // in kernels whose workgroups work as one
    int32_t rows;
    int32_t columns;
    int32_t batch;
    bt_call_record record; // for a kernel that has no reset before it
    bt_wave_spread spread;
    bt_cluster_layout cluster;
    bool one_cell;      // is the whole solve: no reset, no ticket, no hand-off
    bool shares_record; // the instances are columns of one call
    bool upper;         // after the transposition
    bool unit_diagonal;
    bool conjugate_values;
    bool conjugate_x;
    bool modulus;
} bt_solve_work;

// For tiles of this side: the lanes over a tile's rows, and the tiles that a lane holds at once.
#define BT_ROW_LANES(side) ((side) <= 2 ? (side) : (side) <= 4 ? 4 : 8)
#define BT_TILES_PER_LANE(side) ((side) <= 2 ? 4 : (side) <= 6 ? 2 : 1)

// The bytes of a tile's row, beyond which the band kernel would spill registers.
enum { BT_LONGEST_BAND_LINE = 96 };

// The columns of one lane in wide slices, which serve scalar entries.
enum { BT_WIDE_COLUMNS = 4 };

BT_DECLARE_TYPED(bt_kernel, bt_slice_solve_kernel, (bt_handoff, bool prefetches));
BT_DECLARE_TYPED(bt_kernel, bt_cell_solve_kernel, (bt_handoff, bool in_cluster, int block_dim));
BT_DECLARE_TYPED(bt_kernel, bt_supernode_solve_kernel, (bt_handoff));
BT_DECLARE_TYPED(bt_kernel, bt_block_solve_kernel, (bt_kernel_kind, bt_handoff, int block_dim));
BT_DECLARE_TYPED(bt_kernel, bt_diagonal_solve_kernel, (void));

BT_END_C
