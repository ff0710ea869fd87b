// Searching for the operands that the analysis has not noted, several side by side.
#pragma once

#include "precond/gpu/rowwise/matches.h"

constexpr int NO_MATCH = -1;
constexpr int FAR_MATCH = -2;

// As many as a wave has registers for.
#ifdef BATON_BACKEND_CUDA
constexpr int SEARCHES_AT_ONCE = 8;
#else
constexpr int SEARCHES_AT_ONCE = 4;
#endif

// An operand is looked for by its distance from the diagonal of the row that holds it. Columns
// differ by at least one, which narrows the range faster than halving where the row is dense.
struct operand_search {
    const int32_t *diagonal; // among the columns
    int32_t column;
    int nearest; // the search has ended when this is past `farthest`
    int farthest;
    int tried; // the distance to look at next
};

// With no branch round them, the loads of several searches overlap.
BT_DEVICE operand_search start_search(const bt_rowwise_plan &plan, int32_t row, int32_t column,
                                      bool hermitian, bool wanted)
{
    const bt_panel_row &other = plan.rows[row];
    const int32_t lower = other.lower;
    const int32_t operands = hermitian ? lower : other.length - lower - 1;
    // A row without a diagonal gives no operands, since other rows stop there.
    const bool searches = wanted && other.has_diagonal;
    const int farthest = searches ? smaller(operands, larger(column - row, row - column)) : 0;
    return {plan.columns + (searches ? other.start + lower : 0), column, 1, farthest, farthest};
}

// `excess` is how many columns farther from the diagonal the tried entry lies than the operand.
BT_DEVICE void narrow(operand_search &search, int excess, int &distance)
{
    if (search.nearest > search.farthest) {
        return;
    }
    const int tried = search.tried;
    if (excess == 0) {
        distance = tried;
        search.nearest = search.farthest + 1;
    } else if (excess > 0) {
        search.nearest = larger(search.nearest, tried - excess);
        search.farthest = tried - 1;
    } else {
        search.nearest = tried + 1;
        search.farthest = tried + smaller(search.farthest - tried, -excess);
    }
    search.tried =
        smaller(search.nearest + (search.farthest - search.nearest) / 2, search.farthest);
}

// Replaces each FAR_MATCH among the distances for the pivots from `first_pivot` on. The row starts
// at the position `start`.
template <int COUNT>
BT_DEVICE void search_side_by_side(const bt_rowwise_plan &plan, int64_t start, bool hermitian,
                                   int first_pivot, int entry, int (&distance)[COUNT])
{
    const int32_t own_column = plan.columns[start + entry];
    operand_search searches[COUNT];
    BT_UNROLL
    for (int p = 0; p < COUNT; p++) {
        const bool wanted = distance[p] == FAR_MATCH;
        const int32_t pivot_column = plan.columns[start + (wanted ? first_pivot + p : entry)];
        searches[p] = start_search(plan, hermitian ? own_column : pivot_column,
                                   hermitian ? pivot_column : own_column, hermitian, wanted);
        distance[p] = wanted ? NO_MATCH : distance[p];
    }
    const int outwards = hermitian ? -1 : 1;
    BT_KEEP_LOOP
    for (bool open = true; open;) {
        int32_t seen[COUNT];
        BT_UNROLL
        for (int p = 0; p < COUNT; p++) {
            seen[p] = searches[p].diagonal[outwards * searches[p].tried];
        }
        open = false;
        BT_UNROLL
        for (int p = 0; p < COUNT; p++) {
            narrow(searches[p], outwards * (seen[p] - searches[p].column), distance[p]);
            open |= searches[p].nearest <= searches[p].farthest;
        }
    }
}

template <int PIVOTS>
BT_DEVICE void search_far_matches(const bt_rowwise_plan &plan, int64_t start, bool hermitian,
                                  int first_pivot, int entry, int (&distance)[PIVOTS])
{
    constexpr int AT_ONCE = PIVOTS % SEARCHES_AT_ONCE == 0 ? SEARCHES_AT_ONCE : PIVOTS;
    BT_UNROLL
    for (int first = 0; first < PIVOTS; first += AT_ONCE) {
        int some[AT_ONCE];
        bool has_far = false;
        BT_UNROLL
        for (int p = 0; p < AT_ONCE; p++) {
            some[p] = distance[first + p];
            has_far |= some[p] == FAR_MATCH;
        }
        if (has_far) {
            search_side_by_side(plan, start, hermitian, first_pivot + first, entry, some);
        }
        BT_UNROLL
        for (int p = 0; p < AT_ONCE; p++) {
            distance[first + p] = some[p];
        }
    }
}
