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

BT_DEVICE int operands_in(const bt_panel_row &row, bool hermitian)
{
    return hermitian ? row.lower : row.length - row.lower - 1;
}

// With no branch round them, the loads of several searches overlap.
BT_DEVICE operand_search start_search(const bt_rowwise_plan &plan, int32_t row, int32_t column,
                                      bool hermitian, bool wanted, int from_end)
{
    const bt_panel_row &other = plan.rows[row];
    const int32_t operands = operands_in(other, hermitian);
    // A row without a diagonal gives no operands, since other rows stop there.
    const bool searches = wanted && other.has_diagonal;
    const int farthest = searches ? smaller(operands, larger(column - row, row - column)) : 0;
    return {plan.columns + (searches ? other.start + other.lower : 0), column, 1, farthest,
            smaller(larger(operands - from_end, 1), farthest)};
}

// `excess` is how many columns farther from the diagonal the tried entry lies than the operand. A
// good guess that misses mostly shows that there is none, which its neighbour then proves.
BT_DEVICE void narrow(operand_search &search, int excess, bool was_guess, int &distance)
{
    if (search.nearest > search.farthest) {
        return;
    }
    const int tried = search.tried;
    if (excess == 0) {
        distance = tried;
        search.nearest = search.farthest + 1;
        return;
    }
    if (excess > 0) {
        search.nearest = larger(search.nearest, tried - excess);
        search.farthest = tried - 1;
    } else {
        search.nearest = tried + 1;
        search.farthest = tried + smaller(search.farthest - tried, -excess);
    }
    const int middle = search.nearest + (search.farthest - search.nearest) / 2;
    const int neighbour = excess > 0 ? search.farthest : search.nearest;
    search.tried = smaller(was_guess ? neighbour : middle, search.farthest);
}

// Replaces each FAR_MATCH among the distances for the pivots from `first_pivot` on. The row starts
// at the position `start`. In ILU0 with fill, consecutive pivots' rows mostly end alike, so the
// first guess lies as far `from_end` of its row as the search before ended.
template <int COUNT>
BT_DEVICE void search_side_by_side(const bt_rowwise_plan &plan, int64_t start, bool hermitian,
                                   int first_pivot, int entry, int &from_end,
                                   int (&distance)[COUNT])
{
    hermitian = afresh(hermitian) != 0; // or gfx90a runs out of scalar registers
    const int32_t own_column = plan.columns[start + entry];
    const bool guesses_next = !hermitian && distance[COUNT - 1] == FAR_MATCH;
    operand_search searches[COUNT];
    BT_UNROLL
    for (int p = 0; p < COUNT; p++) {
        const bool wanted = distance[p] == FAR_MATCH;
        const int32_t pivot_column = plan.columns[start + (wanted ? first_pivot + p : entry)];
        searches[p] =
            start_search(plan, hermitian ? own_column : pivot_column,
                         hermitian ? pivot_column : own_column, hermitian, wanted, from_end);
        distance[p] = wanted ? NO_MATCH : distance[p];
    }
    const int outwards = hermitian ? -1 : 1;
    BT_KEEP_LOOP
    for (bool open = true, is_guess = !hermitian; open; is_guess = false) {
        int32_t seen[COUNT];
        BT_UNROLL
        for (int p = 0; p < COUNT; p++) {
            seen[p] = searches[p].diagonal[outwards * searches[p].tried];
        }
        open = false;
        BT_UNROLL
        for (int p = 0; p < COUNT; p++) {
            narrow(searches[p], outwards * (seen[p] - searches[p].column), is_guess, distance[p]);
            open |= searches[p].nearest <= searches[p].farthest;
        }
    }
    if (guesses_next) {
        const bt_panel_row &last = plan.rows[plan.columns[start + first_pivot + COUNT - 1]];
        from_end = operands_in(last, false) - searches[COUNT - 1].tried;
    }
}

template <int PIVOTS>
BT_DEVICE void search_far_matches(const bt_rowwise_plan &plan, int64_t start, bool hermitian,
                                  int first_pivot, int entry, int &from_end,
                                  int (&distance)[PIVOTS])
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
            search_side_by_side(plan, start, hermitian, first_pivot + first, entry, from_end, some);
        }
        BT_UNROLL
        for (int p = 0; p < AT_ONCE; p++) {
            distance[first + p] = some[p];
        }
    }
}
