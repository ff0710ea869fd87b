// Cutting a graph of sums into groups for merging (merge.h), on the host.
#pragma once

#include "precond/object/gpu/merge.h"

// A node with more terms from outside its group than a wave polls at once keeps only the latest of
// them, and gets partial sums of the others.
enum { BT_MOST_OUTER_TERMS = BT_MOST_ANCESTORS, BT_LATEST_TERMS = BT_MOST_OUTER_TERMS / 2 };

static inline int32_t bt_partial_sums(int32_t outer_terms)
{
    return outer_terms > BT_MOST_OUTER_TERMS
               ? (int32_t)bt_divide_up(outer_terms - BT_LATEST_TERMS, BT_MOST_OUTER_TERMS)
               : 0;
}

// All zero is none.
typedef struct {
    int32_t *group_of; // by node
    int32_t *ancestor_starts;
    int32_t *ancestors;
    int64_t inner_terms;
    // Of the merged graph.
    int64_t nodes;
    int64_t terms;
    int64_t steps;
    bt_arena memory;
} bt_groups;

// Whether a node's term lies in its own group. No group spans both factors.
static inline bool bt_is_inner(const bt_sums *sums, const bt_groups *groups, int32_t node,
                               int64_t term)
{
    return sums->origins[term] != BT_FROM_FIRST_FACTOR &&
           groups->group_of[sums->graph.needs[term]] == groups->group_of[node];
}

// `sums` are in host memory. Finds the groups with the shortest predicted time within the limits,
// or none. Free their memory whatever the status.
rocsparse_status bt_choose_groups(const bt_costs *costs, const bt_sums *sums,
                                  bt_merge_limits limits, bt_groups *groups);
