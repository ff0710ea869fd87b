// The kernels of the analysis and their arguments.
#pragma once

#include "analysis/gpu/layout.h"
#include "analysis/gpu/planner.h"
#include "common/gpu/launch.h"

BT_BEGIN_C

// Totals over the rows, which start at zero. The first two are sums and the rest are maxima; a
// "first" is kept as BT_NO_PIVOT minus the row.
enum {
    BT_TOTAL_SIZE,
    BT_TOTAL_LOWER, // entries left of the diagonal
    BT_TOTAL_LONGEST_ROW,
    BT_TOTAL_LAST_LEVEL,
    BT_FIRST_MISSING,
    BT_FIRST_BROKEN,
    BT_FIRST_UNSORTED,
    BT_FIRST_MISPLACED,
    BT_TOTAL_MAY_REPEAT, // 1 if some row's columns fall, the diagonal aside
    BT_TOTAL_COUNT
};
enum { BT_SUM_COUNT = BT_TOTAL_LONGEST_ROW };

typedef struct {
    uint64_t values[BT_TOTAL_COUNT];
    uint64_t ticket;
} bt_totals;

// Any format, triangle and transposition as compressed rows. Entries of the other triangle may
// be present.
typedef struct {
    int32_t rows;
    int64_t entries;
    bool upper;
    int base;
    bt_indices starts;
    bt_indices columns;
    const uint64_t *keys; // their low bits are the values' positions; NULL: in place
    int position_bits;
} bt_row_view;

typedef struct {
    bt_pattern pattern;
    bool transposed;
    int position_bits;
    uint64_t *keys; // row << position_bits | position
    uint64_t *sorted;
    int64_t *starts;
    int32_t *columns;
    bt_totals *totals;
} bt_view_work;

bt_kernel bt_survey_entries_kernel(void);
bt_kernel bt_compress_rows_kernel(void);

// A row's key is its level, then the log2 of its lanes, then the row.
typedef struct {
    int32_t rows;
    int row_bits;
    uint64_t *keys;
    uint64_t *sorted;
    int64_t *sums;                    // rows + 1, for one sum after another
    const bt_factor_row *factor_rows; // NULL: no row has several parts
    int strips;
    bt_slice *slices;
} bt_order_work;

bt_kernel bt_count_slices_kernel(void);
bt_kernel bt_write_slices_kernel(void);

typedef struct {
    bt_row_view view;
    bt_order_work order;
    bt_solve_layout layout;
    int32_t *dependencies; // by row
    int32_t *slot_of;
    bt_totals *totals;
} bt_solve_analysis;

bt_kernel bt_find_levels_kernel(void);
bt_kernel bt_place_rows_kernel(void);
bt_kernel bt_pack_entries_kernel(void);

typedef struct {
    bt_solve_layout layout;
    bt_slices slices;
    bt_order_work order;
    bool upper;
    bt_term *terms; // NULL for a solve
    int per_lane;   // entries or terms
    int sources;    // of a lane
    int range_log2;
    int ranges;
    bt_tally *tallies;
    bt_level_head *heads;
    const bt_seating *seatings;
    int32_t *lane_of; // by slot; -1: in no cell
    bt_cell_layout cells;
} bt_cell_analysis;

bt_kernel bt_tally_levels_kernel(void);
bt_kernel bt_seat_rows_kernel(void);
bt_kernel bt_pack_cells_kernel(void);
bt_kernel bt_find_gates_kernel(void);

typedef struct {
    bt_pattern pattern;
    bool hermitian;
    int tile_side;
    const int32_t *levels;
    bt_order_work order;
    bt_factor_layout layout;
    int64_t *match_starts;
    int64_t *term_starts; // for each pivot entry and one more; NULL: no flow is planned
    bt_totals *totals;
} bt_factor_analysis;

bt_kernel bt_survey_factor_rows_kernel(void);
bt_kernel bt_place_factor_rows_kernel(void);
bt_kernel bt_match_entries_kernel(void);

enum { BT_TERM_BITS = 32 };

typedef struct {
    bt_factor_analysis rows;
    int64_t terms;
    bt_term *listed; // by their left operands, as positions
    uint64_t *keys;  // the position that a term updates << BT_TERM_BITS | its place in that list
    uint64_t *sorted;
    int64_t *node_at;   // for each position and one more
    int64_t *unordered; // whether the rows' levels do not do for the nodes
    bt_term *grouped;   // by node, with nodes as operands
    int64_t *starts;    // of each node's operands in `grouped`
    int32_t *slot_of;   // by node
    bt_order_work order;
    bt_solve_layout nodes;
    bt_flow_layout flow;
} bt_flow_analysis;

bt_kernel bt_list_terms_kernel(void);
bt_kernel bt_group_terms_kernel(void);
bt_kernel bt_key_nodes_kernel(void);
bt_kernel bt_place_nodes_kernel(void);
bt_kernel bt_pack_terms_kernel(void);

// A neighbourhood has more rows than the device has waves, and few enough for its values to stay in
// the L2. Parts past the last that a key can hold keep their order, as the sort is stable.
enum { BT_NEIGHBOURING_ROWS = 4096, BT_PART_BITS = 8 };

typedef struct {
    bt_order_work order;
    bt_slices slices;
    bt_slice *copies;
    uint64_t *keys;
    uint64_t *sorted;
    int index_bits;
} bt_part_work;

bt_kernel bt_key_parts_kernel(void);
bt_kernel bt_move_parts_kernel(void);

BT_END_C
