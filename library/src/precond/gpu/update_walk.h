// Going through the updates of every entry.
#pragma once

#include "common/gpu/teams.h"
#include "precond/gpu/row_entries.h"
#include "precond/gpu/updates.h"
#include "schedule/gpu/view_entries.h"

// Where the operands of an entry (i, j) can lie: before min(i, j) in row i, and in column j.
struct candidates {
    entry_range left;  // positions
    entry_range right; // entries of the view by columns
};

BT_DEVICE candidates candidates_for(const bt_updates &updates, int64_t position)
{
    const bt_factor_rows &rows = updates.rows;
    const bt_row_view &view = updates.by_columns;
    const int32_t i = rows.row_of[position];
    const int32_t j = rows.columns[position];
    const bt_factor_row row = rows.rows[i];
    if (position >= row.start + row.length || position == row.start) {
        return {};
    }
    entry_range right = row_of(view, j);
    right.end = first_at_least(view.columns, right.first, right.end, smaller(i, j) + view.base);
    return {{row.start, smaller(position, row.start + row.lower), false}, right};
}

// Calls visit(number, left, right) for each update of the entry, in some lane of the team, and
// returns their count. Walking the shorter list and searching the longer keeps a hub cheap.
template <typename Visit>
BT_DEVICE int64_t find_updates(const bt_updates &updates, int64_t position, team lanes, Visit visit)
{
    const bt_row_view &view = updates.by_columns;
    const bt_indices own_columns = {updates.rows.columns, false};
    const candidates among = candidates_for(updates, position);
    const bool walks_left = length_of(among.left) < length_of(among.right);
    const entry_range walked = walks_left ? among.left : among.right;
    entry_range searched = walks_left ? among.right : among.left;
    const bt_indices searched_indices = walks_left ? view.columns : own_columns;
    int64_t count = 0;
    for (int64_t first = walked.first; first < walked.end; first += lanes.lanes) {
        const int64_t step = smaller(first + lanes.lane, walked.end - 1);
        const int64_t wanted =
            walks_left ? index_at(own_columns, step) + view.base : column_of(view, step);
        searched.first = first_at_least(searched_indices, searched.first, searched.end, wanted);
        const bool found = step == first + lanes.lane && searched.first < searched.end &&
                           index_at(searched_indices, searched.first) == wanted;
        const int64_t number = number_votes(lanes, found, count);
        if (found) {
            visit(number, walks_left ? step : searched.first,
                  position_of(view, walks_left ? searched.first : step));
        }
    }
    return count;
}

// Calls work(position, team) for every entry, with a team that suits the search for its updates.
template <typename Work>
BT_DEVICE void for_each_searched_entry(const bt_updates &updates, Work work)
{
    const auto length = [&](int64_t position) {
        const bt_factor_rows &rows = updates.rows;
        const int64_t left = rows.rows[rows.row_of[position]].lower;
        if (left <= LONGEST_FOR_ONE_LANE) {
            return left;
        }
        const candidates among = candidates_for(updates, position);
        return smaller(length_of(among.left), length_of(among.right));
    };
    for_each_in_teams(updates.rows.pattern.entries, length, work);
}

// Calls visit(position, left, right) for every update: from the list, or without one by searching.
template <typename Visit>
BT_DEVICE void for_each_update(const bt_updates &updates, Visit visit)
{
    if (updates.list == nullptr) {
        for_each_searched_entry(updates, [&](int64_t position, team lanes) {
            find_updates(updates, position, lanes, [&](int64_t, int64_t left, int64_t right) {
                visit(position, left, right);
            });
        });
        return;
    }
    const int64_t *starts = updates.starts;
    for_each_in_teams(
        updates.rows.pattern.entries,
        [&](int64_t position) { return starts[position + 1] - starts[position]; },
        [&](int64_t position, team lanes) {
            for (int64_t k = starts[position] + lanes.lane; k < starts[position + 1];
                 k += lanes.lanes) {
                visit(position, updates.list[k].left, updates.list[k].right);
            }
        });
}
