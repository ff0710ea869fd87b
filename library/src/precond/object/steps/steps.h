// Running the steps (common/item.h), and what each family of them works on.
#pragma once

#include "precond/object/pattern.h"
#include "schedule/colour_rule.h"

BT_BEGIN_C

#define BT_NONE_FOUND UINT32_MAX

// --- patterns ---

// Each is the first row, or BT_NONE_FOUND. Filling the bytes with ones resets them.
typedef struct {
    uint32_t bad_start;
    uint32_t bad_column;
    uint32_t repeat;
    uint32_t disorder; // its columns do not simply ascend
    uint32_t dropped;  // it has an entry that the result lacks
} bt_pattern_findings;

// A candidate is what may become an entry. They are numbered: first the scalars of each entry of
// `from`, then with mirroring those again, then a diagonal entry for each row. A key is a column or
// a row, above the candidate's number. What is left out has the row after the last.
typedef struct {
    bt_recipe recipe;
    int32_t rows;    // of the result
    int64_t scalars; // of `from`
    int64_t first_diagonal;
    int number_bits;
    int64_t *kept_before; // by row, and one more: the entries kept, where none has to move
    int32_t *from_rows;   // by position in `from`
    uint8_t *has_diagonal;
    int32_t *new_rows; // by candidate, as are the next two
    int32_t *new_columns;
    uint64_t *keys;
    const uint64_t *sorted;
    bt_owned_pattern result;
    bt_pattern_findings *found;
} bt_assembly;

#define BT_PATTERN_STEPS(STEP)                                                                     \
    STEP(check_start)                                                                              \
    STEP(count_kept)                                                                               \
    STEP(copy_kept)                                                                                \
    STEP(mark_row)                                                                                 \
    STEP(place_candidate)                                                                          \
    STEP(add_diagonal)                                                                             \
    STEP(key_by_row)                                                                               \
    STEP(find_start)                                                                               \
    STEP(write_entry)

// --- values ---

// The caller's values, as origins refer to them.
typedef struct {
    const void *values;
    bt_type type;
    int block_dim;
    bool column_major_blocks;
    bool conjugates_mirrors;
    bt_half stored; // the half of a diagonal block that may be read
} bt_given_values;

// Each is the first scalar row of the owned pattern, or BT_NONE_FOUND, but for the last two.
typedef struct {
    uint32_t non_finite_value;
    uint32_t not_hermitian;
    uint32_t lacks_mirror; // in the pattern
    uint32_t non_finite_factor;
    uint32_t zero_pivot;
    uint32_t cancelled_pivot; // all that is left of it is rounding
    uint32_t positive_pivot;
    uint32_t negative_pivot;
    // The upper halves of doubles, which are in the same order as the doubles.
    uint32_t smallest_pivot;
    uint32_t largest_value; // complemented
} bt_value_findings;

typedef struct {
    bt_owned_pattern pattern;
    bt_given_values given;
    void *values;   // the object's: with the given type and block size, and blocks stored by rows
    bool hermitian; // so its diagonal is real
    bool unit_diagonal; // so nothing on it is read
    double shift;
    int32_t *mirror_origins; // by position: the origin of (j, i) for (i, j); NULL: not compared
    // For pivoting in diagonal blocks: the caller's scalar row for each of the object's.
    int32_t *pivoted_rows;
    const int32_t *block_order; // the caller's block row for each of the object's; NULL: the same
    bt_owned_pattern whole;     // where find_mirror_origin looks
    void *derived;              // the result of a step that leaves `values` alone
    bool takes_roots; // the diagonal that a step reads or writes has the roots of the pivots
    double boost;
    uint64_t *negative_pivots;
    bt_value_findings *found;
} bt_value_work;

#define BT_VALUE_STEPS(STEP)                                                                       \
    STEP(find_mirror_origin)                                                                       \
    STEP(judge_given_value)                                                                        \
    STEP(measure_given_value)                                                                      \
    STEP(pivot_diagonal_block)                                                                     \
    STEP(load_value)                                                                               \
    STEP(scale_boost)                                                                              \
    STEP(inspect_factor)                                                                           \
    STEP(measure_pivot)                                                                            \
    STEP(scale_by_pivot)

// --- orderings ---

// Sums are spread over buckets, since atomics on one address take turns, and are in fixed point, so
// that they do not depend on the order of the items.
enum { BT_BUCKETS = 512, BT_FIXED_POINT_ONE = 1 << 20, BT_LOGARITHM_OFFSET = 128 };

typedef struct {
    bt_owned_pattern pattern;
    bt_given_values given;
    int colourings;
    const int32_t *numbers; // colourings x rows; a colour is a number modulo its cycle
    int cycles[BT_MOST_RULES];
    const double *sizes;        // by position: the entry's modulus
    uint64_t *buckets;          // BT_BUCKETS for each colouring
    uint32_t *least_complement; // of the colours
    void *vector;
    bool of_error; // the probe is the rows' sums, and should come back as ones
    int row_bits;
    uint64_t *keys;
    int32_t *order;             // the row that comes k-th
    int32_t *places;            // its inverse
    const int32_t *outer_order; // a permutation that was applied before this one; NULL: none
    int32_t *scalar_order;
} bt_order_work;

#define BT_ORDER_STEPS(STEP)                                                                       \
    STEP(key_by_colour)                                                                            \
    STEP(order_by_key)                                                                             \
    STEP(invert_order)                                                                             \
    STEP(spread_order)                                                                             \
    STEP(count_colours)                                                                            \
    STEP(estimate_fill)                                                                            \
    STEP(write_probe)                                                                              \
    STEP(sum_logarithms)

// --- strong fill ---

typedef struct {
    bt_owned_pattern pattern;
    const int32_t *numbers; // by row; a colour is a number modulo the cycle, if there is one
    int cycle;
    int32_t *colours;
    double *sizes; // by position, as are the next two
    float *strengths;
    int64_t *added_before; // and one more
    uint64_t *buckets;     // for the count of what lies in one colour
    bt_owned_pattern padded;
} bt_fill_work;

#define BT_FILL_STEPS(STEP)                                                                        \
    STEP(weigh_entry)                                                                              \
    STEP(count_strong_fill)                                                                        \
    STEP(write_strong_fill)

// --- running ---

#define BT_STEP_NUMBER(name) bt_step_##name,
typedef enum {
    BT_PATTERN_STEPS(BT_STEP_NUMBER) BT_VALUE_STEPS(BT_STEP_NUMBER) BT_ORDER_STEPS(BT_STEP_NUMBER)
        BT_FILL_STEPS(BT_STEP_NUMBER)
} bt_step;

typedef struct {
    bt_step step;
    int64_t count;
    union {
        bt_assembly assembly;
        bt_value_work values;
        bt_order_work order;
        bt_fill_work fill;
    };
} bt_step_work;

// Asynchronous. From the back end.
rocsparse_status bt_run_step(const bt_queue *queue, const bt_step_work *work);

// Runs the step called `name` on the items 0 to `items` - 1.
#define BT_RUN(queue, name, items, family, work)                                                   \
    bt_run_step(queue, &(bt_step_work){.step = bt_step_##name, .count = (items), .family = (work)})

BT_END_C
