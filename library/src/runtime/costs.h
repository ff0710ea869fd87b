// What each step costs on a GPU, for the planner and the schedule report.
#pragma once

#include "common/status.h"

#include <stdint.h>

BT_BEGIN_C

// In nanoseconds. Each figure has a line in the table in costs.c.
typedef struct {
    // What baton-bench --floor measures.
    double wave_shuffle;
    double barrier;      // a hand-off through shared memory and a workgroup's barrier
    double shared_poll;  // one through polled shared memory
    double cluster_poll; // one through a cluster's distributed shared memory
    double device_poll;  // one through polled device memory
    double launch;
    double bandwidth; // in bytes a nanosecond
    // What is fitted to the times of solves.
    double reset;              // the launch that resets the scratch
    double slice_level;        // a level of slices, whose hand-off goes through device memory
    double slice_crowd;        // each doubling of its lanes
    double slice_lane;         // each lane on top, with the whole device at work
    double cluster_level;      // in a cluster, in place of slice_level
    double cluster_lane;       // and of slice_lane
    double shuffle;            // each doubling of a row's lanes, in slices and cells alike
    double staging;            // before the first cell can start, beyond what slices need
    double crossing;           // from the end of a cell to the first step of the next
    double step;               // a level in a cell
    double step_lane;          // each lane on top
    double cell_load;          // the time for which loading a cell holds a workgroup
    double cell_lane;          // each lane on top
    double slice_task;         // the same for slices among cells
    double supernode_crossing; // from the end of a supernode to the first step of the next
    double supernode_row;      // a step of its substitution
    double supernode_round;    // loading and summing a round of its earlier terms
    double block_level;        // a level of the kernels for blocks, with several right-hand sides
    double block_term;         // each entry and right-hand side on top
    double block_slice;        // what a level of slices takes more with small blocks
    double block_step;         // what a step takes more, for each row of a block after the first
    double block_crossing;     // likewise, a crossing
    double block_staging;      // and the staging
    // And to those of factorizations.
    double division;    // what an entrywise level takes more than a solve's
    double term;        // each of its terms, with the whole device at work
    double panel_level; // what a rowwise level takes more than an entrywise one
    double panel_pivot; // and for each pivot of the longest row
    double panel_entry; // each entry of a rowwise factorization, with the whole device at work

    // And to those of the preconditioner object.
    double iteration;   // a Krylov iteration on a small matrix, besides the preconditioner
    double packed_step; // a level of packed slices
    double merged_step; // one of merged slices, whose lanes poll for more
    double packed_term; // each term on top, with the whole device at work
    double merged_term; // likewise, of merged slices
    // The host's time to merge levels, for each term, spread over the applies of a plan.
    double merging_term;

    // Thresholds, which choose between kernels and size their grids. "Lanes" and "waves" are those
    // of a level of mean width; "a unit" is for each compute unit.
    double entrywise_weight; // how much more an entrywise lane loads than a solve's
    double block_weight;     // and a lane with blocks, for each row after the first
    double gated_terms;      // from here, an entrywise node first polls for one operand alone
    double late_waves;       // a unit; up to here, such a node adds its latest terms last
    double range_lanes;      // a row range with no more lanes is not worth splitting
    double range_items;      // unless it has more than these in all its levels
    double supernode_terms;  // the fewest in a row of mean length for supernodes to be considered
    double split_lanes;      // from here, cells get a few row ranges all the same
    double levels_ahead;     // that waves load ahead of the one in progress
    double fewest_groups;    // a unit, in a kernel that takes tickets
    double most_groups;      // likewise; more only crowd the caches
    double prefetch_waves;   // a unit; with more, drawing tickets ahead makes waves wait
    double stagger_waves;    // a unit; with more, the first parts of long rows go first
    double idle_lanes;       // a unit; up to here, more lanes for a row of blocks cost nothing
    double busy_lanes;       // a unit; from here, the resident waves limit a block solve
    double band_levels;      // the fewest that a band of blocks must span to pay
    double wide_columns;     // the fewest for which a lane takes several, or that are transposed
    double pass_columns;     // the most in one transposing pass
    double packed_ahead;     // levels_ahead for the object's applies, which load faster
    double packed_groups;    // and most_groups
    double
        cached_terms; // the most in an apply that the cache holds; beyond, all takes twice as long
    double complete_entries;    // the most in a matrix for which `auto` considers complete factors
    double complete_levels;     // and the most that those may have
    double strong_entries;      // the fewest in a matrix for which `auto` considers strong fill
    double compact_terms;       // a unit; the fewest in an apply for compact storage to pay
    double transposed_unknowns; // a unit; the fewest in a level for transposing to pay

    const char *origin; // static, for the report
} bt_costs;

// A threshold as a count, which is at least 1.
static inline int64_t bt_count_of(double threshold)
{
    return threshold >= 1 ? (int64_t)threshold : 1;
}

// The costs of an architecture such as "sm_90" or "gfx942:xnack-", with the changes in the file
// that BATON_COSTS names.
rocsparse_status bt_costs_find(const char *architecture, bt_costs *costs);

BT_END_C
