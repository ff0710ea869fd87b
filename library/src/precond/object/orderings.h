// The orderings. An order is the (block) row that comes k-th, in the arena's device memory. All
// block.
#pragma once

#include "precond/object/factorize.h"

enum { BT_USUAL_CYCLE = 16 };

// A row's colour is its number modulo the cycle, or with BT_GREEDY the number itself.
typedef struct {
    int32_t *numbers;
    int cycle;
} bt_colours;

// The one that `settings` name. The caller's own order is NULL. Only a colouring sets `colours`.
rocsparse_status bt_find_order(bt_arena *arena, const bt_problem *problem, int32_t **order,
                               bt_colours *colours);

// One in which complete factors cost little more than incomplete ones, or NULL. It is `amd` or,
// without SuiteSparse, `rcm`.
rocsparse_status bt_find_complete_order(bt_arena *arena, const bt_problem *problem,
                                        bt_ordering *ordering, int32_t **order);

// The colouring that promises the shortest time to a solution.
typedef struct {
    int32_t *order; // NULL: none beats the caller's own order
    bt_colours colours;
    double harm;    // the expected ratio of its iterations to those in the caller's order
    double gain;    // the predicted ratio of the time of one of those to the time of one of its own
    bool is_faster; // some colouring's iterations are, whatever their number
} bt_colouring_choice;

rocsparse_status bt_choose_colouring(bt_arena *arena, const bt_problem *problem,
                                     bt_colouring_choice *choice);

// Permutes the rows of the source, as scalars, to put large entries on its diagonal.
rocsparse_status bt_match_source(bt_arena *arena, bt_source *source);

// The mean of sums that steps have added to buckets, over `items`.
rocsparse_status bt_read_means(bt_arena *arena, const uint64_t *buckets, int count, int64_t items,
                               double *means);
