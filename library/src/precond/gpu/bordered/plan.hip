// Describes the borders and their edges, and turns the updates of the edges into triangles.
#include "precond/gpu/bordered/lanes.h"
#include "precond/gpu/bordered/plan.h"
#include "precond/gpu/row_entries.h"
#include "schedule/gpu/packing.h"

BT_KERNEL size_borders(bt_bordered_analysis work)
{
    const bt_graph &graph = work.order.graph;
    BT_FOR_EACH (i, graph.node_count) {
        const bt_factor_row row = work.updates.rows.rows[i];
        graph.nodes[i] = {row.start, row.lower,
                          smaller(larger(row.lower, 1), wave_size()) * work.side,
                          border_parts(row.lower, work.side)};
    }
    if (group_id() == 0 && thread_id() == 0) {
        *work.uses_shared_channel = 0;
        work.triangle_starts[graph.term_count] = 0;
    }
}

BT_KERNEL describe_borders(bt_bordered_analysis work)
{
    BT_FOR_EACH_SLICE (index, work.order.slices.count) {
        const bt_slice slice = work.order.slices.slices[index];
        if (!leads_node(slice)) {
            continue;
        }
        const int32_t slot = own_slot(slice);
        const int32_t i = node_in_slot(work.order, slot);
        const bt_factor_row row = work.updates.rows.rows[i];
        if (slice.part == border_parts(row.lower, work.side) - 1) {
            work.plan.borders[slot] = {i, (int32_t)diagonal_of(row),
                                       (int32_t)first_term_in_slot(work.order, slot), row.lower};
            work.thread_of[slot] = index * wave_size() + lane_id();
        }
    }
}

BT_DEVICE void describe_edge(const bt_bordered_analysis &work, const border_lane &me,
                             int64_t thread)
{
    const bt_factor_rows &rows = work.updates.rows;
    const int32_t position = edge_position(me);
    bt_edge edge = {rows.hermitian ? 0 : (int32_t)rows.mirrors[position],
                    work.order.slot_of[rows.columns[position]], 0, BT_IN_EARLIER_TICKET,
                    !in_last_part(me)};
    const int64_t pivot_thread = work.thread_of[edge.pivot_slot];
    if (work.may_use_shared_channel && pivot_thread / BT_GROUP_SIZE == thread / BT_GROUP_SIZE) {
        edge.pivot_thread = (int16_t)(pivot_thread % BT_GROUP_SIZE);
        if (*work.uses_shared_channel == 0) {
            *work.uses_shared_channel = 1;
        }
    }
    work.plan.edges[own_edge(me)] = edge;
    work.triangle_starts[own_edge(me)] =
        work.updates.starts[position + 1] - work.updates.starts[position];
}

BT_KERNEL describe_edges(bt_bordered_analysis work)
{
    BT_FOR_EACH_SLICE (index, work.order.slices.count) {
        const border_lane me = place_border_lane(work.plan, index, work.side);
        if (me.has_edge && me.index == 0) {
            describe_edge(work, me, index * wave_size() + lane_id());
        }
    }
}

// The edge at a position left of the diagonal in this border's row.
BT_DEVICE int32_t edge_at(const bt_border &border, int64_t position)
{
    return border.first_edge + border.edges - (int32_t)(border.diagonal - position);
}

// The lanes of an edge share its triangles.
BT_DEVICE void list_edge(const bt_bordered_analysis &work, const border_lane &me)
{
    const bt_updates &updates = work.updates;
    const bt_border pivot = work.plan.borders[work.plan.edges[own_edge(me)].pivot_slot];
    const int64_t first = updates.starts[edge_position(me)];
    const int64_t count = updates.starts[edge_position(me) + 1] - first;
    for (int64_t k = me.index; k < count; k += work.side) {
        const bt_update update = updates.list[first + k];
        const int64_t other =
            updates.rows.hermitian ? update.right : (int64_t)updates.rows.mirrors[update.right];
        const bt_edge_pair pair = {edge_at(me.border, update.left), edge_at(pivot, other)};
        work.plan.triangles[work.triangle_starts[own_edge(me)] + k] = pair;
        work.plan.edges[pair.own].wanted = 1;
        work.plan.edges[pair.other].wanted = 1;
    }
}

BT_KERNEL list_triangles(bt_bordered_analysis work)
{
    BT_FOR_EACH (edge, work.order.graph.term_count + 1) {
        work.plan.edges[edge].first_triangle = (int32_t)work.triangle_starts[edge];
    }
    BT_FOR_EACH_SLICE (index, work.order.slices.count) {
        const border_lane me = place_border_lane(work.plan, index, work.side);
        if (me.has_edge) {
            list_edge(work, me);
        }
    }
}

bt_bordered_kernels bt_get_bordered_kernels(void)
{
    return {BT_KERNEL_OF(size_borders), BT_KERNEL_OF(describe_borders),
            BT_KERNEL_OF(describe_edges), BT_KERNEL_OF(list_triangles)};
}
