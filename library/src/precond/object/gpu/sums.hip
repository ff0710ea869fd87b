// Turns a triangle's rows into nodes of the graph of sums.
#include "common/gpu/teams.h"
#include "level2/gpu/layout.h"
#include "precond/object/gpu/sums.h"
#include "schedule/gpu/view_entries.h"

BT_DEVICE int32_t node_for(const bt_sum_work &work, int factor, bool descending, int32_t row)
{
    const int32_t rows = work.triangle.graph.node_count;
    return factor * rows + (descending ? rows - 1 - row : row);
}

BT_DEVICE int32_t position_at(const bt_sum_work &work, const bt_node &row, int32_t offset)
{
    const int64_t position = position_of(work.triangle.view, row.first_term + offset);
    return work.positions != nullptr ? work.positions[position] : (int32_t)position;
}

BT_DEVICE void list_row(const bt_sum_work &work, int32_t row, team lanes)
{
    const bt_graph &from = work.triangle.graph;
    const bt_sums &to = work.sums;
    const bt_node own = from.nodes[row];
    const int64_t first = work.first_term + own.first_term;
    for (int32_t k = lanes.lane; k < own.terms; k += lanes.lanes) {
        to.graph.needs[first + work.factor + k] =
            node_for(work, work.factor, from.descending, from.needs[own.first_term + k]);
        to.origins[first + work.factor + k] =
            position_at(work, own, work.triangle.term_offsets[own.first_term + k]);
    }
    if (lanes.lane > 0) {
        return;
    }
    if (work.factor > 0) {
        to.graph.needs[first] = node_for(work, 0, work.first_is_descending, row);
        to.origins[first] = BT_FROM_FIRST_FACTOR;
    }
    const int32_t node = node_for(work, work.factor, from.descending, row);
    const int32_t terms = own.terms + work.factor;
    to.graph.nodes[node] = {first, terms, (terms + BT_ENTRIES_PER_LANE - 1) / BT_ENTRIES_PER_LANE,
                            1};
    to.graph.levels[node] = work.first_level + from.levels[row];
    to.rows[node] = {row, position_at(work, own, work.triangle.diagonal_offsets[row]),
                     (uint8_t)work.factor, work.factor == 0, work.is_last};
}

BT_CROWDED_KERNEL(4) list_sums(bt_sum_work work)
{
    for_each_in_teams(
        work.triangle.graph.node_count,
        [&](int64_t row) { return work.triangle.graph.nodes[row].terms; },
        [&](int64_t row, team lanes) { list_row(work, (int32_t)row, lanes); });
}

bt_kernel bt_list_sums_kernel(void)
{
    return BT_KERNEL_OF(list_sums);
}
