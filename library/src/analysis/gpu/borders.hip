// Seats the borders, and finds each edge's mirror image and triangles.
#include "analysis/gpu/border_seats.h"
#include "analysis/gpu/borders.h"
#include "analysis/gpu/matches.h"
#include "analysis/gpu/survey.h"

BT_KERNEL key_borders(bt_border_analysis work)
{
    BT_FOR_EACH (row, work.order.rows) {
        const int edges = work.factor.rows[row].lower;
        const int lanes_log2 = lanes_log2_for((int64_t)larger(edges, 1) * work.side);
        work.order.keys[row] = order_key(work.order, work.levels[row], lanes_log2, row);
        work.parted_rows[row].panels = border_parts(edges, work.side);
    }
}

BT_KERNEL place_borders(bt_border_analysis work)
{
    BT_FOR_EACH (slot, work.order.rows) {
        const int32_t row = row_in_slot(work.order, slot);
        work.slot_of[row] = (int32_t)slot;
        work.order.sums[slot] = work.factor.rows[row].lower;
    }
}

BT_KERNEL describe_borders(bt_border_analysis work)
{
    BT_FOR_EACH (slot, work.order.rows) {
        const int32_t row = row_in_slot(work.order, slot);
        const bt_factor_row found = work.factor.rows[row];
        work.layout.borders[slot] = {row, (int32_t)diagonal_of(found),
                                     (int32_t)work.order.sums[slot], found.lower};
    }
}

// `thread` counts through the lanes of all slices.
BT_DEVICE border_lane seat_thread(const bt_border_analysis &work, int64_t thread)
{
    return seat_lane(work.layout, thread / wave_size(), (int)(thread % wave_size()), work.side);
}

BT_KERNEL seat_diagonals(bt_border_analysis work)
{
    BT_FOR_EACH (thread, work.layout.slices.count * wave_size()) {
        const border_lane me = seat_thread(work, thread);
        if (me.has_diagonal && me.index == 0) {
            work.thread_of[me.slot] = thread;
        }
    }
}

// Counts the triangles of the lane's edge, and lists them too unless `list` is null. Walking the
// shorter row and searching the longer keeps a hub cheap.
BT_DEVICE int32_t find_triangles(const bt_border_analysis &work, const border_lane &me,
                                 const bt_border &pivot, bt_edge_pair *list)
{
    const int32_t *columns = work.factor.columns;
    const entry_range ours = {me.border.diagonal - me.border.edges, edge_position(me), false};
    const entry_range theirs = {pivot.diagonal - pivot.edges, pivot.diagonal, false};
    const bool walk_ours = ours.end - ours.first < theirs.end - theirs.first;
    const entry_range walked = walk_ours ? ours : theirs;
    int32_t count = 0;
    for (int64_t step = walked.first; step < walked.end; step++) {
        const int64_t found = find_column(columns, walk_ours ? theirs : ours, columns[step]);
        if (found >= 0 && list != nullptr) {
            const bt_edge_pair pair = {
                me.border.first_edge + (int32_t)((walk_ours ? step : found) - ours.first),
                pivot.first_edge + (int32_t)((walk_ours ? found : step) - theirs.first)};
            list[count] = pair;
            work.layout.edges[pair.own].wanted = 1;
            work.layout.edges[pair.other].wanted = 1;
        }
        count += found >= 0;
    }
    return count;
}

BT_DEVICE void note(int32_t &finding, bool found)
{
    if (found && finding == 0) {
        finding = 1;
    }
}

BT_DEVICE void describe_edge(const bt_border_analysis &work, const border_lane &me, int64_t thread)
{
    const int32_t column = work.factor.columns[edge_position(me)];
    bt_edge edge = {0, work.slot_of[column], 0, BT_NOT_ON_BOARD, !in_last_part(me)};
    if (!work.hermitian) {
        const entry_range right = operands_of(work.factor.rows[column], false);
        edge.mirror = (int32_t)find_column(work.factor.columns, right, me.border.row);
    }
    const int64_t poster = work.thread_of[edge.pivot_slot];
    if (work.may_use_board && poster / BT_GROUP_SIZE == thread / BT_GROUP_SIZE) {
        edge.pivot_thread = (int16_t)(poster % BT_GROUP_SIZE);
    }
    const int32_t triangles =
        find_triangles(work, me, work.layout.borders[edge.pivot_slot], nullptr);
    work.layout.edges[own_edge(me)] = edge;
    work.triangle_starts[own_edge(me)] = triangles;
    note(work.findings->lacks_mirror, edge.mirror < 0);
    note(work.findings->shares_edges, edge.wanted || triangles > 0);
    note(work.findings->uses_board, edge.pivot_thread != BT_NOT_ON_BOARD);
}

BT_KERNEL describe_edges(bt_border_analysis work)
{
    BT_FOR_EACH (thread, work.layout.slices.count * wave_size()) {
        const border_lane me = seat_thread(work, thread);
        if (me.has_edge && me.index == 0) {
            describe_edge(work, me, thread);
        }
    }
}

BT_KERNEL list_triangles(bt_border_analysis work)
{
    BT_FOR_EACH (edge, (int64_t)work.edges + 1) {
        work.layout.edges[edge].first_triangle = (int32_t)work.triangle_starts[edge];
    }
    BT_FOR_EACH (thread, work.layout.slices.count * wave_size()) {
        const border_lane me = seat_thread(work, thread);
        if (me.has_edge && me.index == 0) {
            const int32_t pivot_slot = work.layout.edges[own_edge(me)].pivot_slot;
            find_triangles(work, me, work.layout.borders[pivot_slot],
                           work.layout.triangles + work.triangle_starts[own_edge(me)]);
        }
    }
}

bt_kernel bt_key_borders_kernel(void)
{
    return BT_KERNEL_OF(key_borders);
}

bt_kernel bt_place_borders_kernel(void)
{
    return BT_KERNEL_OF(place_borders);
}

bt_kernel bt_describe_borders_kernel(void)
{
    return BT_KERNEL_OF(describe_borders);
}

bt_kernel bt_seat_diagonals_kernel(void)
{
    return BT_KERNEL_OF(seat_diagonals);
}

bt_kernel bt_describe_edges_kernel(void)
{
    return BT_KERNEL_OF(describe_edges);
}

bt_kernel bt_list_triangles_kernel(void)
{
    return BT_KERNEL_OF(list_triangles);
}
