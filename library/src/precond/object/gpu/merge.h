// Merged levels, which trade work for depth where narrow levels leave the device idle.
//
// The nodes are cut into groups. For a group, x = t - C x, where t has each node's input and its
// terms from earlier groups. So x = W t, with W the inverse of I + C, and the group takes two steps
// whatever its depth: one for t and one for x. A node's row of W has a weight for each of its
// ancestors in the group, and for itself. This is the partitioned inverse of Alvarado, Pothen and
// Schreiber.
//
// For the chain x0 = r0, x1 = r1 - a x0, x2 = r2 - b x1 as one group, node 2 has the ancestors {0,
// 1, 2} and the weights {a b, -b, 1}.
#pragma once

#include "precond/object/gpu/sums.h"

#include <math.h>

BT_BEGIN_C

// Of one node, so that a wave can poll for them all at once.
enum { BT_MOST_ANCESTORS = 256 };

// What the weights are computed from, by node of the unmerged graph.
typedef struct {
    int32_t node_count;
    int32_t inner_count;
    int32_t *ancestor_starts; // and one more
    int32_t *ancestors;       // ascending; the weights lie alike
    int32_t *inner_starts;    // and one more: of its terms that lie in its own group
    int32_t *inner_owners;    // by inner term, as are the next three
    int32_t *inner_needs;
    int32_t *inner_origins;
    void *inner_coefficients;
    bt_node_row *rows;
    void *weights;
} bt_merge_layout;

typedef struct {
    double time_to_beat; // in nanoseconds
    size_t value_bytes;
    size_t most_bytes;
} bt_merge_limits;

// Blocks. `merged` has no nodes unless merging is predicted to beat that time. The layout's arrays
// come from `memory`.
rocsparse_status bt_merge_levels(bt_arena *arena, const bt_sums *sums, bt_merge_limits limits,
                                 bt_arena *memory, bt_sums *merged, bt_merge_layout *layout);

static inline double bt_packed_time(const bt_costs *costs, double steps, double terms)
{
    const double uncached = fmax(1 - costs->cached_terms / fmax(terms, 1), 0);
    return (steps * costs->packed_step + terms * costs->packed_term) * (1 + uncached);
}

static inline double bt_merged_time(const bt_costs *costs, double steps, double terms)
{
    return steps * costs->merged_step + terms * costs->merged_term;
}

// Whether merging, at its best, would repay the time that the host needs to plan it.
static inline bool bt_is_worth_merging(const bt_costs *costs, double plain_time, double terms)
{
    return plain_time - bt_merged_time(costs, 4, 2 * terms) > terms * costs->merging_term;
}

BT_END_C
